from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.templatetags.static import static
from django.urls import path, reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from portal.articles.models import Source
from portal.base.models import Site
from portal.intake.bodies import decode
from portal.intake.feeds.adding import Sources, add_listed
from portal.intake.feeds.items import FeedError
from portal.intake.feeds.opml import Outline, read_opml, write_opml
from portal.intake.fetcher import LARGEST, Fetcher, FetchError
from portal.intake.mastodon import timeline_address

Health = Source.Health

_ICONS = {Health.HEALTHY: "yes", Health.LATE: "alert", Health.FAILING: "alert", Health.BROKEN: "no"}
_WIDE = forms.TextInput({"class": "vURLField", "inputmode": "url"})


class SourceForm(forms.ModelForm):
    def clean_address(self) -> str:
        address = self.cleaned_data["address"]
        address = f"https://{address}" if address and ":" not in address.partition(".")[0] else address
        try:
            other = Sources().at(address)
        except ValueError:
            return address  # empty, or the model's own check refuses it
        if other and other != self.instance:
            raise forms.ValidationError(_("“%(other)s” follows this address already."), params={"other": other})
        return address

    def clean(self) -> None:
        if self.cleaned_data.get("kind") == Source.Kind.MASTODON and "address" in self.cleaned_data:
            try:
                timeline_address(self.cleaned_data["address"])
            except ValueError as error:
                self.add_error("address", str(error))
        super().clean()


class ListForm(forms.Form):
    file = forms.FileField(label=_("OPML file"), required=False)
    address = forms.CharField(label=_("Or its address"), required=False, widget=_WIDE)
    public = forms.BooleanField(
        label=_("Let readers find their articles"),
        required=False,
        help_text=_("Otherwise, feeds that are not on your own hosts are monitor-only."),
    )

    def clean(self) -> None:
        file, address = self.cleaned_data.get("file"), self.cleaned_data.get("address", "")
        if bool(file) == bool(address):
            raise forms.ValidationError(_("Give either a file or an address."))
        try:
            if file:
                self.outlines = read_opml(decode(file.read(LARGEST)))
            else:
                with Fetcher() as fetcher:
                    answer = fetcher.get(address).check()
                self.outlines = read_opml(answer.text, answer.url)
        except (FeedError, FetchError) as error:
            raise forms.ValidationError(str(error)) from None


class HealthFilter(admin.SimpleListFilter):
    title, parameter_name = _("health"), "health"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[Any]:
        return Health.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        if not self.value():
            return queryset
        return queryset.filter(pk__in=[one.pk for one in queryset.defer("memory") if one.health == self.value()])


@admin.register(Source)
class SourceAdmin(admin.ModelAdmin):
    form = SourceForm
    change_list_template = "admin/sources/change_list.html"
    list_display = ["name", "state", "outcome", "last_news", "ours", "monitor_only"]
    list_filter = [HealthFilter, "ours", "monitor_only", "kind"]
    show_facets = admin.ShowFacets.NEVER
    search_fields = ["name", "address"]
    actions = ["poll_now", "pause", "mark_ours", "mark_theirs", "export"]
    readonly_fields = ["state", "outcome", "feed", "last_poll", "last_success", "last_news", "failures", "next_poll"]

    def get_fieldsets(self, request: HttpRequest, obj: Source | None = None) -> Any:
        return [
            (None, {"fields": ["name", "address", "kind", "ours", "monitor_only"]}),
            (_("Polling"), {"fields": ["interval", "full_text", "time_zone", "paused"]}),
            *([(_("Health"), {"fields": self.readonly_fields})] if obj else []),
        ]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(request, obj, change, widgets={"address": _WIDE}, **kwargs)

    def get_urls(self) -> list[Any]:
        view = self.admin_site.admin_view(self.import_list)
        return [path("opml/", view, name="articles_source_opml"), *super().get_urls()]

    @admin.display(description=_("health"), ordering="-failures")
    def state(self, source: Source) -> str:
        icon = static(f"admin/img/icon-{_ICONS.get(source.health, 'unknown')}.svg")
        return format_html('<img src="{}" alt="">&nbsp;{}', icon, source.health.label)

    @admin.display(description=_("feed found"))
    def feed(self, source: Source) -> str:
        return source.memory.get("feed", "–")

    @admin.action(description=_("Poll now, and resume if paused"), permissions=["change"])
    def poll_now(self, request: HttpRequest, sources: QuerySet) -> None:
        sources.update(next_poll=timezone.now(), paused=False)
        self.message_user(request, _("A worker will poll them within seconds."))

    @admin.action(description=_("Pause"), permissions=["change"])
    def pause(self, request: HttpRequest, sources: QuerySet) -> None:
        sources.update(paused=True)

    @admin.action(description=_("Mark as ours"), permissions=["change"])
    def mark_ours(self, request: HttpRequest, sources: QuerySet) -> None:
        sources.update(ours=True)

    @admin.action(description=_("Mark as others’"), permissions=["change"])
    def mark_theirs(self, request: HttpRequest, sources: QuerySet) -> None:
        sources.update(ours=False)

    @admin.action(description=_("Export as OPML"), permissions=["view"])
    def export(self, request: HttpRequest, sources: QuerySet) -> HttpResponse:
        feeds = sources.filter(kind=Source.Kind.FEED).exclude(address="")
        outlines = (Outline(source.name, source.memory.get("feed", source.address)) for source in feeds)
        headers = {"Content-Type": "text/x-opml", "Content-Disposition": 'attachment; filename="sources.opml"'}
        return HttpResponse(write_opml(Site.load().name, outlines), headers=headers)

    def import_list(self, request: HttpRequest) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
        if form.is_valid():
            listed = add_listed(form.outlines, **({"monitor_only": False} if form.cleaned_data["public"] else {}))
            self.message_user(request, str(listed), messages.WARNING if listed.faults else messages.SUCCESS)
            return redirect(reverse("admin:articles_source_changelist"))
        context = {"title": _("Import a list of feeds"), "form": form, "opts": self.opts}
        return TemplateResponse(request, "admin/sources/opml.html", self.admin_site.each_context(request) | context)
