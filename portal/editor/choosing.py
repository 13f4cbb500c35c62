"""Which of a run's topics a list shows, and in what order."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from portal.articles.models import Source
from portal.editor.scope import Scope
from portal.mining.reading import ShownTopic, topics_of


class TopicFilter(forms.Form):
    section = forms.CharField(label=_("Section"), required=False, widget=forms.Select)
    source = forms.ModelChoiceField(Source.objects.all(), label=_("Source"), empty_label=_("All"), required=False)
    order = forms.ChoiceField(
        label=_("Order"), required=False, choices=[("", _("By score")), ("published", _("Newest seed first"))]
    )

    def __init__(self, request: HttpRequest, scope: Scope) -> None:
        super().__init__(request.GET)
        self.scope = scope
        self.is_valid()
        self.fields["section"].widget.choices = [("", _("All")), *((name, name) for name in sorted(self.sections()))]

    def sections(self) -> set[str]:
        found = self.scope.run.findings.values_list("category", flat=True) if self.scope.run else []
        return {*found, self.chosen("section") or ""} - {""}

    def chosen(self, name: str) -> Any:
        return self.cleaned_data.get(name)

    @property
    def narrows(self) -> bool:
        return bool(self.chosen("section") or self.chosen("source"))

    def admits(self, topic: ShownTopic) -> bool:
        section, source = self.chosen("section"), self.chosen("source")
        return (not section or topic.finding.category == section) and (
            not source or any(support.article.source_id == source.pk for support in topic.articles)
        )

    def topics(self) -> list[ShownTopic]:
        """The top N of those that pass the filters."""
        if not self.scope.run:
            return []
        found = topics_of(self.scope.run, None if self.narrows else self.scope.top)
        topics = [topic for topic in found if self.admits(topic)][: self.scope.top]
        if self.chosen("order") == "published":
            topics.sort(key=lambda topic: topic.seed.article.published, reverse=True)
        return topics
