from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from detection.keywords import describe
from portal.articles.addresses import url_key
from portal.articles.kinds import reclassify
from portal.articles.language import site_language
from portal.articles.models import Article, ArticleUrl, PageFetch, PageRule, Post, fetch_again
from portal.articles.models.articles import ArticleQuerySet
from portal.articles.models.sources import validate_address
from portal.base.admin import LargeTableAdmin, ReadOnlyAdmin


class CommaList(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return [part.strip() for part in super().clean(value).split(",") if part.strip()]

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)


class ArticleForm(forms.ModelForm):
    keywords = CommaList(
        label=_("Keywords"),
        required=False,
        widget=forms.TextInput({"class": "vLargeTextField"}),
        help_text=_("With commas between them. Left empty, they are taken from the text."),
    )

    def clean_url(self) -> str:
        url = self.cleaned_data["url"]
        validate_address(url)
        if other := Article.objects.filter(urls__key=url_key(url)).exclude(pk=self.instance.pk).first():
            raise forms.ValidationError(_("“%(other)s” has this URL already."), params={"other": other})
        return url


@admin.register(Article)
class ArticleAdmin(LargeTableAdmin):
    form = ArticleForm
    list_display = ["__str__", "source", "section", "published", "kind", "visibility"]
    list_filter = ["visibility", "kind", ("title", admin.EmptyFieldListFilter), "published", "source"]
    list_select_related = ["source"]
    ordering = ["-published"]
    sortable_by = ["published"]  # the only column with an index
    search_fields = ["title"]
    search_help_text = _("Words of the title, a whole URL, or an id.")
    actions = ["withdraw", "restore", "fetch_pages"]
    readonly_fields = ["addresses", "names_found", "external_id", "dated_by", "stored", "fetched"]
    fieldsets = [
        (None, {"fields": ["url", "title", "text", "keywords", "section", "published", "source"]}),
        (_("Where it shows"), {"fields": ["kind", "visibility"]}),
        (_("Record"), {"fields": [*readonly_fields]}),
    ]

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        wide = forms.TextInput({"class": "vLargeTextField"})
        return super().get_form(request, obj, change, widgets={"url": wide, "title": wide}, **kwargs)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        term = search_term.strip()
        if term.isdecimal() and len(term) < 19:
            return queryset.filter(Q(pk=term) | Q(title__contains=term)), False
        try:
            return queryset.filter(urls__key=url_key(term)), False
        except ValueError:
            return super().get_search_results(request, queryset, search_term)

    def has_delete_permission(self, request: HttpRequest, obj: Article | None = None) -> bool:
        """A withdrawn article's row is what keeps an import from bringing it back."""
        withdrawn = obj is not None and obj.visibility == Article.Visibility.WITHDRAWN
        return not withdrawn and super().has_delete_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: Article, form: Any, change: bool) -> None:
        if {"title", "text", "keywords"} & set(form.changed_data):
            found = describe(obj.title, obj.text, site_language())
            obj.keywords, obj.names = obj.keywords or found.keywords, found.names
        if "published" in form.changed_data:
            obj.dated_by = Article.DatedBy.PUBLISHER
        obj.save()
        ArticleUrl.objects.get_or_create(key=url_key(obj.url), defaults={"article": obj})
        if obj.source and obj.source.monitor_only:
            Article.objects.filter(pk=obj.pk).follow(obj.source)

    @admin.display(description=_("known addresses"))
    def addresses(self, article: Article) -> str:
        return format_html_join("", "{}<br>", article.urls.values_list("key")[:50]) if article.pk else "–"

    @admin.display(description=_("names"))
    def names_found(self, article: Article) -> str:
        found = [(kind.capitalize(), ", ".join(names)) for kind, names in article.names.items() if names]
        return format_html_join("", "{}: {}<br>", found) or "–"

    @admin.action(description=_("Withdraw from search and public pages"), permissions=["change"])
    def withdraw(self, request: HttpRequest, articles: ArticleQuerySet) -> None:
        count = articles.withdraw()
        self.message_user(request, ngettext("Withdrew %d article.", "Withdrew %d articles.", count) % count)

    @admin.action(description=_("Restore withdrawn articles"), permissions=["change"])
    def restore(self, request: HttpRequest, articles: ArticleQuerySet) -> None:
        count = articles.restore()
        self.message_user(request, ngettext("Restored %d article.", "Restored %d articles.", count) % count)

    @admin.action(description=_("Fetch their pages again"), permissions=["change"])
    def fetch_pages(self, request: HttpRequest, articles: ArticleQuerySet) -> None:
        fetch_again(articles.values_list("pk", flat=True))
        self.message_user(request, _("A worker will fetch them shortly."))


@admin.register(PageRule)
class PageRuleAdmin(admin.ModelAdmin):
    list_display = ["pattern", "kind"]

    def save_model(self, request: HttpRequest, obj: PageRule, form: Any, change: bool) -> None:
        obj.save()
        self._apply(request, obj.pattern, form.initial.get("pattern", obj.pattern))

    def delete_model(self, request: HttpRequest, obj: PageRule) -> None:
        obj.delete()
        self._apply(request, obj.pattern)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet) -> None:
        patterns = [rule.pattern for rule in queryset]
        queryset.delete()
        self._apply(request, *patterns)

    def _apply(self, request: HttpRequest, *patterns: str) -> None:
        count = reclassify(*patterns)
        self.message_user(request, ngettext("%d page changed its kind.", "%d pages changed their kind.", count) % count)


@admin.register(PageFetch)
class PageFetchAdmin(ReadOnlyAdmin):
    list_display = ["article", "kind", "checked", "due", "failures", "error"]
    list_filter = [("error", admin.EmptyFieldListFilter), ("due", admin.EmptyFieldListFilter)]
    list_select_related = ["article"]
    sortable_by = ["due"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """It goes when its article is deleted."""
        return admin.ModelAdmin.has_delete_permission(self, request, obj)


@admin.register(Post)
class PostAdmin(LargeTableAdmin):
    list_display = ["__str__", "author", "time", "likes", "reposts", "comments", "source"]
    list_filter = ["time", "source"]
    list_select_related = ["source"]
    ordering = ["-time"]
    sortable_by = ["time"]
    search_fields = ["text", "=author"]
    readonly_fields = [field.name for field in Post._meta.fields if field.name not in ("id", "identity")]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
