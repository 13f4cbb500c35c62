"""The record of editors' decisions, in words."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from portal.articles.models import Article
from portal.mining.decisions import blocked, decided_about
from portal.mining.models import Curation, Topic

Kind = Curation.Kind

_NAMES_AN_ARTICLE = (Kind.PIN_TO_QUERY, Kind.ASSIGN)


@dataclass(frozen=True)
class Entry:
    decision: Curation
    subject: str  # a topic's title, a term or a query
    detail: str
    article: Article | None  # that was pinned to a query, or that met an assignment

    @property
    def met(self) -> bool:
        return bool(self.decision.undone and not self.decision.undone_by)


def entries(decisions: QuerySet[Curation]) -> list[Entry]:
    made = list(decisions.select_related("topic", "other").defer("topic__attention", "other__attention"))
    named = {one.pk: one.articles[0] for one in made if one.kind in _NAMES_AN_ARTICLE and one.articles}
    articles = Article.objects.only("title", "url").in_bulk(named.values())
    decided = decided_about([one.topic_id for one in made])
    is_blocked = blocked()
    return [
        Entry(
            decision=one,
            subject=_subject(one, decided[one.topic_id].title, is_blocked),
            detail=_detail(one, is_blocked),
            article=articles.get(named.get(one.pk, 0)),
        )
        for one in made
    ]


def _mined_title(topic: Topic, is_blocked: Callable[[str], bool]) -> str:
    """It may be a query, where no article of the topic has a headline."""
    return topic.title if topic.title and not is_blocked(topic.title) else _("Topic %(id)s") % {"id": topic.pk}


def _subject(decision: Curation, editors_title: str, is_blocked: Callable[[str], bool]) -> str:
    if decision.topic:
        return (
            editors_title
            if editors_title and decision.kind != Kind.RENAME
            else _mined_title(decision.topic, is_blocked)
        )
    if decision.kind == Kind.ASSIGN:
        return ", ".join([query for query in decision.queries if not is_blocked(query)][:4]) or "…"
    return decision.text


def _detail(decision: Curation, is_blocked: Callable[[str], bool]) -> str:
    if decision.other:
        return _("with “%(title)s”") % {"title": _mined_title(decision.other, is_blocked)}
    if decision.kind == Kind.SPLIT:
        count = len(decision.articles)
        return ngettext("%(n)d article set apart", "%(n)d articles set apart", count) % {"n": count}
    if decision.kind == Kind.RENAME:
        return _("to “%(title)s”") % {"title": decision.text}
    if decision.kind == Kind.ASSIGN:
        return _("to %(name)s") % {"name": decision.text}
    return decision.text if decision.topic else ""
