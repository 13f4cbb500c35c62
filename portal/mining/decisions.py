"""Editors' decisions in force, in the forms that reading, mining and search need."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q

from detection.text.analyser import normalise_query
from portal.mining.models import Curation, Run
from portal.mining.terms import term_finder

Kind = Curation.Kind

_OWN_ONLY = (Kind.HIDE, Kind.APPROVE)  # these were said of a smaller topic than its successor


@dataclass
class Decided:
    """About one topic."""

    title: str = ""
    pinned: bool = False
    hidden: bool = False
    approved: bool = False
    articles: dict[int, bool] = field(default_factory=dict)  # true if added, false if removed


def decided_about(topics: Collection[int | None]) -> dict[int | None, Decided]:
    """For any topic id. A topic that absorbed another takes on its title, pin and articles, unless it has its own."""
    decided: dict[int | None, Decided] = defaultdict(Decided)
    ids = [pk for pk in topics if pk]
    curations = Curation.objects.in_force().filter(Q(topic__in=ids) | Q(topic__merged_into__in=ids))
    rows = curations.values_list("kind", "topic", "topic__merged_into", "text", "articles")
    own = [(topic, kind, text, articles) for kind, topic, _, text, articles in rows]
    inherited = [
        (heir, kind, text, articles) for kind, _, heir, text, articles in rows if heir and kind not in _OWN_ONLY
    ]
    for topic, kind, text, articles in inherited + own:
        about = decided[topic]
        about.pinned |= kind == Kind.PIN
        about.hidden |= kind == Kind.HIDE
        about.approved |= kind == Kind.APPROVE
        if kind == Kind.RENAME:
            about.title = text
        elif kind in (Kind.ADD_ARTICLE, Kind.REMOVE_ARTICLE):
            about.articles[articles[0]] = kind == Kind.ADD_ARTICLE
    return decided


def blocked_terms() -> list[str]:
    return list(Curation.objects.in_force().filter(kind=Kind.BLOCK_TERM).values_list("text", flat=True))


def blocked() -> Callable[[str], bool]:
    """Whether a query holds a blocked term."""
    return term_finder(blocked_terms())


def pinned_articles(query: str) -> list[int]:
    """The ids of the articles that lead the results of this query, the last pinned first."""
    pins = Curation.objects.in_force().filter(kind=Kind.PIN_TO_QUERY, text=normalise_query(query))
    return [articles[0] for articles in pins.reverse().values_list("articles", flat=True)]


def regroupings(run: Run, kind: Curation.Kind) -> tuple[tuple[int, ...], ...]:
    """The articles of each merge, or of each split, in the run's scope."""
    curations = Curation.objects.in_force().filter(kind=kind, topic__event=run.event, topic__method=run.method)
    return tuple(map(tuple, curations.values_list("articles", flat=True)))


def follow_merge(kept: int, gone: Collection[int], **kwargs: Any) -> None:
    """What was decided about a copy of an article holds for the article."""
    for pk, articles in Curation.objects.in_force().values_list("pk", "articles"):
        if any(article in gone for article in articles):
            Curation.objects.filter(pk=pk).update(articles=[kept if one in gone else one for one in articles])
