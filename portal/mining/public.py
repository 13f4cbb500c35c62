"""The one gate between topics and the public: nothing that a reader typed gets through it."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from portal.articles.models import Article, Event
from portal.mining.models import Publishing, Run, Topic
from portal.mining.reading import ShownTopic, topic_at, topics_of
from portal.mining.runs import TOPICS

FEWEST_READERS = 5
_CANDIDATES = 4  # topics read for each that is asked for, since some will not pass


@dataclass(frozen=True)
class PublicTopic:
    id: int
    title: str
    articles: list[Article]  # public ones, newest first, without reprints

    @property
    def began(self) -> datetime:
        return self.articles[-1].published

    @property
    def updated(self) -> datetime:
        return self.articles[0].published


def trending(top: int) -> list[PublicTopic]:
    """Empty once the last run has fallen out of its own window."""
    rules, run = Publishing.load(), Run.objects.on_show(TOPICS)
    if not (rules.trending and run and timezone.now() - run.as_of < run.window):
        return []
    candidates = topics_of(run, None if rules.needs_approval else top * _CANDIDATES)
    return [public for topic in candidates if (public := as_public(topic, rules))][:top]


def episodes(event: Event, top: int = 12) -> list[PublicTopic]:
    """An event's leading topics, in the order in which they began."""
    rules, run = Publishing.load(), Run.objects.on_show(TOPICS, event)
    candidates = topics_of(run, None if rules.needs_approval else top * _CANDIDATES) if run else []
    return sorted([one for topic in candidates if (one := as_public(topic, rules))][:top], key=lambda one: one.began)


def public_topic(topic: Topic) -> PublicTopic | None:
    rules = Publishing.load()
    shown = topic_at(topic, timezone.now()) if rules.trending and not topic.overridden else None
    return as_public(shown, rules) if shown else None


def as_public(topic: ShownTopic, rules: Publishing) -> PublicTopic | None:
    if topic.hidden or topic.finding.readers_in_a_day < FEWEST_READERS or (rules.needs_approval and not topic.approved):
        return None
    readable = [
        one for one in topic.articles if one.article.title and one.article.visibility == Article.Visibility.PUBLIC
    ]
    present = {one.article for one in readable}
    articles = [one.article for one in readable if one.reprint_of not in present]
    if not (articles and topic.id):
        return None
    approved_wording = topic.renamed or topic.title in (article.title for article in present)
    title = topic.title if approved_wording else articles[0].title
    return PublicTopic(topic.id, title, sorted(articles, key=lambda article: article.published, reverse=True))
