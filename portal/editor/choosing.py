"""Which of a run's topics a list shows, and in what order."""

from typing import Any

from django import forms
from django.db.models import Count
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from detection.text.analyser import normalise_query
from portal.articles.models import Article, Source
from portal.editor.scope import Scope
from portal.editor.words import FADING, RISING
from portal.mining.reading import ShownTopic, topics_of

SOURCES_OFFERED = 100


def panel(topic: ShownTopic) -> str:
    """Where on the desk it stands."""
    stage = topic.finding.stage
    return "pinned" if topic.pinned else "rising" if stage in RISING else "fading" if stage in FADING else "steady"


class PlaceFilter(forms.Form):
    """By section and source."""

    section = forms.CharField(label=_("Section"), required=False, widget=forms.Select)
    source = forms.ModelChoiceField(Source.objects.all(), label=_("Source"), required=False)

    def __init__(self, request: HttpRequest, scope: Scope) -> None:
        super().__init__(request.GET)
        self.scope = scope
        self.is_valid()
        self.fields["section"].widget.choices = [("", _("All")), *((name, name) for name in sorted(self._sections()))]
        self.fields["source"].widget.choices = [("", _("All")), *sorted(self._sources(), key=lambda pair: pair[1])]

    def _sections(self) -> set[str]:
        found = self.scope.run.findings.values_list("category", flat=True) if self.scope.run else []
        return {*found, self.chosen("section") or ""} - {""}

    def _sources(self) -> set[tuple[int, str]]:
        """Of those that readers can read: all, or the busiest of the window where there are too many to list."""
        readable = Source.objects.filter(monitor_only=False)
        offered = set(readable.values_list("pk", "name")[: SOURCES_OFFERED + 1])
        if len(offered) > SOURCES_OFFERED and (run := self.scope.run):
            recent = Article.objects.filter(source__in=readable, published__range=(run.as_of - run.window, run.as_of))
            busiest = recent.values_list("source", "source__name").annotate(n=Count("pk")).order_by("-n")
            offered = {(pk, name) for pk, name, _count in busiest[:SOURCES_OFFERED]}
        chosen = self.chosen("source")
        return offered | {(chosen.pk, chosen.name)} if chosen else offered

    def chosen(self, name: str) -> Any:
        return self.cleaned_data.get(name)


class TopicFilter(PlaceFilter):
    words = forms.CharField(label=_("Find"), required=False, widget=forms.SearchInput({"size": 10}))
    stage = forms.ChoiceField(
        label=_("Stage"),
        required=False,
        choices=[
            ("", _("All")),
            ("rising", _("Rising")),
            ("steady", _("Holding")),
            ("fading", _("Fading")),
            ("pinned", _("Pinned")),
        ],
    )
    order = forms.ChoiceField(
        label=_("Order"), required=False, choices=[("", _("By score")), ("published", _("Newest seed first"))]
    )

    @property
    def narrows(self) -> bool:
        return any(map(self.chosen, ("section", "source", "words", "stage")))

    def admits(self, topic: ShownTopic) -> bool:
        section, source, words, stage = map(self.chosen, ("section", "source", "words", "stage"))
        return (
            (not section or topic.finding.category == section)
            and (not source or any(support.article.source_id == source.pk for support in topic.articles))
            and (not stage or panel(topic) == stage)
            and (not words or _mentions(topic, normalise_query(words).split()))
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


def _mentions(topic: ShownTopic, words: list[str]) -> bool:
    texts = [topic.title, *(entry["query"] for entry in topic.queries), *(one.title for one in topic.articles)]
    wording = " ".join(map(normalise_query, texts))
    return all(word in wording for word in words)
