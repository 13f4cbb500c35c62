from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from detection.topics.methods import METHODS
from portal.base.admin import SingletonAdmin
from portal.mining import marks
from portal.mining.admin.plots import OUTCOMES, precision_plot, score_plot
from portal.mining.encoder import EncoderError, encode
from portal.mining.models import Publishing, Tuning
from portal.mining.preview import Change, preview

_LISTED = 100

admin.site.register(Publishing, SingletonAdmin)


class TuningForm(forms.ModelForm):
    def clean_embedding_model(self) -> str:
        """A model is fetched and tried here, so that a wrong name stops no run."""
        model = self.cleaned_data["embedding_model"]
        if model and "embedding_model" in self.changed_data:
            try:
                encode(model, [])
            except EncoderError as error:
                raise forms.ValidationError(str(error)) from None
        return model


@admin.register(Tuning)
class TuningAdmin(SingletonAdmin):
    form = TuningForm
    fieldsets = [
        (_("What is a topic"), {"fields": ["method", "seed_threshold", "probability_threshold", "readjust"]}),
        (_("Time"), {"fields": ["window", "bucket", "interval"]}),
        (_("Text"), {"fields": ["embedding_model"]}),
    ]

    class Media:
        css = {"all": ["css/tuning.css"]}

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs)
        for name in set(marks.THRESHOLDS) & form.base_fields.keys():
            form.base_fields[name].widget.attrs["placeholder"] = getattr(METHODS[Tuning.load().method], name)
        return form

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if "_preview" in request.POST:
            if not self.has_change_permission(request):
                raise PermissionDenied
            form = self.get_form(request)(request.POST, instance=Tuning.load())
            if form.is_valid():  # else the usual view shows what is wrong
                return self._preview(request, form)
        labels = [_("Topics, against the seed threshold"), _("Articles, against the probability threshold")]
        evidence = [
            {"label": label, "found": found, "plot": precision_plot(found)}
            for label, found in zip(labels, marks.evidence(Tuning.load()), strict=True)
        ]
        context = {"evidence": evidence, "fewest_marks": marks.FEWEST_MARKS, "title": _("Tuning"), "subtitle": None}
        return super().change_view(request, object_id, form_url, context)

    def _preview(self, request: HttpRequest, form: Any) -> HttpResponse:
        result = preview(form.instance)
        parts = [
            _part(label, changes, getattr(result.before, name), getattr(result.after, name))
            for label, changes, name in zip(
                (_("Topics"), _("Supporting articles")), (result.topics, result.articles), marks.THRESHOLDS, strict=True
            )
        ]
        context = {"title": _("What this tuning would change"), "opts": self.opts, "media": self.media, "form": form}
        context |= {"as_of": result.as_of, "parts": parts, **self.admin_site.each_context(request)}
        return TemplateResponse(request, "admin/mining/tuning/preview.html", context)


def _part(label: Any, changes: list[Change], before: float, after: float) -> dict[str, Any]:
    moved = sorted((change for change in changes if change.outcome != "kept"), key=lambda change: -change.score)
    counts = {outcome: sum(change.outcome == outcome for change in changes) for outcome in OUTCOMES}
    listed = {"moved": moved[:_LISTED], "more": max(0, len(moved) - _LISTED)}
    return (
        {"label": label, "before": before, "after": after, "plot": score_plot(changes, before, after)} | counts | listed
    )
