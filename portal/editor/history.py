"""The record of editors' decisions, in words."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from portal.articles.models import Article
from portal.mining.decisions import decided_about
from portal.mining.models import Curation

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
    return [
        Entry(one, _subject(one, decided[one.topic_id].title), _detail(one), articles.get(named.get(one.pk, 0)))
        for one in made
    ]


def _subject(decision: Curation, editors_title: str) -> str:
    if decision.topic:
        title = decision.topic.title if decision.kind == Kind.RENAME else editors_title or decision.topic.title
        return title or _("Topic %(id)s") % {"id": decision.topic.pk}
    return ", ".join(decision.queries[:4]) if decision.kind == Kind.ASSIGN else decision.text


def _detail(decision: Curation) -> str:
    if decision.kind == Kind.MERGE:
        return _("with “%(title)s”") % {"title": decision.other}
    if decision.kind == Kind.SPLIT:
        count = len(decision.articles)
        return ngettext("%(n)d article set apart", "%(n)d articles set apart", count) % {"n": count}
    if decision.kind == Kind.RENAME:
        return _("to “%(title)s”") % {"title": decision.text}
    if decision.kind == Kind.ASSIGN:
        return _("to %(name)s") % {"name": decision.text}
    return decision.text if decision.topic else ""
