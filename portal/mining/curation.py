"""What editors can decide about topics. Each function raises `Refused` with a message for the editor."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from detection.text.analyser import normalise_query, tidy
from portal.articles.models import Article, Event
from portal.base.jobs import enqueue
from portal.mining.models import Curation, Mark, Topic
from portal.mining.reading import ShownTopic, topic_at
from portal.mining.tasks import mine_now

Kind = Curation.Kind

_LONGEST = 500
_EVENT_SEARCHES = 4


class Refused(ValueError):
    pass


def rename(user: Any, topic: Topic, title: str) -> Curation:
    return _decide(user, Kind.RENAME, topic=topic, text=_typed(title))


def pin(user: Any, topic: Topic) -> Curation:
    return _decide(user, Kind.PIN, topic=topic)


def hide(user: Any, topic: Topic) -> Curation:
    return _decide(user, Kind.HIDE, topic=topic)


def approve(user: Any, topic: Topic) -> Curation:
    return _decide(user, Kind.APPROVE, topic=topic)


def merge(user: Any, topic: Topic, other: Topic) -> Curation:
    """From the next run on, which is sent at once, the two are one topic, with their readers counted once."""
    topic, other = topic.successor(), other.successor()
    if topic == other:
        raise Refused(_("Choose two different topics."))
    if (topic.event_id, topic.method) != (other.event_id, other.method):
        raise Refused(_("Only topics of the same scope and method can be merged."))
    return _regroup(_decide(user, Kind.MERGE, topic=topic, other=other, articles=topic.articles + other.articles))


def split(user: Any, topic: Topic, articles: Collection[int]) -> Curation:
    """From the next run on, which is sent at once, these articles are a topic of their own."""
    if not set() < set(articles) < {support.article.pk for support in _shown(topic).articles}:
        raise Refused(_("Choose some of this topic's articles, but not all."))
    return _regroup(_decide(user, Kind.SPLIT, topic=topic, articles=sorted(articles)))


def add_article(user: Any, topic: Topic, article: Article) -> Curation:
    if not Article.objects.minable().filter(pk=article.pk, visibility=Article.Visibility.PUBLIC).exists():
        raise Refused(_("Only a public article can support a topic."))
    return _decide(user, Kind.ADD_ARTICLE, topic=topic, articles=[article.pk], text=str(article)[:_LONGEST])


def remove_article(user: Any, topic: Topic, article: Article) -> Curation:
    if [support.article for support in _shown(topic).articles] == [article]:
        raise Refused(_("That is the topic's only article. Hide the topic instead."))
    return _decide(user, Kind.REMOVE_ARTICLE, topic=topic, articles=[article.pk], text=str(article)[:_LONGEST])


def block_term(user: Any, term: str) -> Curation:
    """Queries that hold the term leave every result, past ones too, and are not mined."""
    return _decide(user, Kind.BLOCK_TERM, text=_typed(normalise_query(term)))


def pin_to_query(user: Any, query: str, article: Article) -> Curation:
    if not Article.objects.public().filter(pk=article.pk).exists():
        raise Refused(_("Only a public article can be pinned to a query."))
    return _decide(user, Kind.PIN_TO_QUERY, text=_typed(normalise_query(query)), articles=[article.pk])


def assign(user: Any, queries: Collection[str], to: str = "") -> Curation:
    """Note that someone is writing what these searches want. It clears itself once an article of ours meets them."""
    normalised = sorted({_typed(normalise_query(query)) for query in queries})
    if not normalised:
        raise Refused(_("There are no searches to assign."))
    return _decide(user, Kind.ASSIGN, queries=normalised, text=_typed(to or user.get_username()))


@transaction.atomic
def make_event(user: Any, topic: Topic, name: str = "", search: str = "") -> Curation:
    """An event from the topic's first article on. Its search defaults to the topic's key phrases."""
    shown = _shown(topic)
    name = _typed(name or shown.title)[:200]
    if Event.objects.filter(name__iexact=name).exists():
        raise Refused(_("There is already an event called %(name)s.") % {"name": name})
    event = Event.objects.create(
        name=name,
        query=_typed(search or ", ".join(shown.phrases[:_EVENT_SEARCHES]) or shown.title),
        starts=min(support.article.published for support in shown.articles),
    )
    return _decide(user, Kind.MAKE_EVENT, topic=topic, event=event, text=name)


@transaction.atomic
def undo(user: Any, curation: Curation) -> None:
    if not Curation.objects.in_force().filter(pk=curation.pk).update(undone=timezone.now(), undone_by=str(user)):
        raise Refused(_("That has been undone already."))
    if curation.kind == Kind.MAKE_EVENT and curation.event:
        curation.event.delete()
    if curation.kind == Kind.MERGE:  # whichever id ended can be inherited again
        pair = [pk for pk in (curation.topic_id, curation.other_id) if pk]
        Topic.objects.filter(pk__in=pair, merged_into__in=pair).update(merged_into=None, merged_at=None)
    if curation.kind in (Kind.MERGE, Kind.SPLIT):
        _regroup(curation)


def mark(user: Any, topic: Topic, right: bool | None, article: int | None = None) -> None:
    """Record that a topic, or one of its articles, is right or wrong. None takes the mark back."""
    if right is None:
        Mark.objects.filter(topic=topic, article=article or 0).delete()
        return
    finding = _shown(topic).finding
    scores = {0: finding.confidence} | {support["article"]: support["probability"] for support in finding.articles}
    if (article or 0) not in scores:
        raise Refused(_("Only an article that mining chose can be marked."))
    verdict = {"right": right, "score": scores[article or 0], "by": user.get_username()}
    Mark.objects.update_or_create(topic=topic, article=article or 0, defaults=verdict)


def _decide(user: Any, kind: Curation.Kind, **what: Any) -> Curation:
    """A decision that is already the last word on its subject is not recorded twice."""
    if kind in (Kind.PIN, Kind.HIDE, Kind.APPROVE, Kind.BLOCK_TERM, Kind.PIN_TO_QUERY):
        same = Curation.objects.in_force().filter(kind=kind, **what).first()
        if same:
            return same
    return Curation.objects.create(kind=kind, by=user.get_username(), **what)


def _regroup(curation: Curation) -> Curation:
    if curation.topic:
        enqueue(mine_now, curation.topic.event_id)
    return curation


def _shown(topic: Topic) -> ShownTopic:
    shown = topic_at(topic)
    if not shown:
        raise Refused(_("No stored run holds this topic any more."))
    return shown


def _typed(text: str) -> str:
    text = tidy(text)
    if not text:
        raise Refused(_("Type something first."))
    if len(text) > _LONGEST:
        raise Refused(_("Use at most %(most)d characters.") % {"most": _LONGEST})
    return text
