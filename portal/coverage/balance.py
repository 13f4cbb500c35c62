"""Reader demand against our coverage and others', joined from the stored topics, unmet demand and stories.

It is joined when read, so that a hidden topic, a blocked term or a withdrawn article is gone at once.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from detection.coverage.asking import sought
from detection.coverage.verdicts import Balance, Verdict, judge
from portal.articles.language import site_language
from portal.articles.models import Source
from portal.coverage.fingerprints import STORIES, companion
from portal.mining.models import Run
from portal.mining.reading import ShownTopic, articles_by_id, topics_of, unmet_of
from portal.mining.runs import TOPICS

WANTED_TOPICS = 50
_HEADLINES = 3  # tried for a story's title, in case the first are withdrawn
_FIELDS = ("story", "articles", "terms", "ours", "exposed", "theirs", "rivals", "stage", "likely_hot")


@dataclass
class Subject:
    """A readers' topic with the stories that it draws on, a story that is no topic, or a search that found nothing."""

    balance: Balance
    title: str = ""
    topic: ShownTopic | None = None
    story: int | None = None  # the id of its heaviest story
    queries: list[str] = field(default_factory=list)  # that went unanswered
    stage: str = ""
    likely_hot: bool = False
    verdict: Verdict | None = None
    rivals: list[str] = field(default_factory=list)  # names
    rival_ids: list[int] = field(default_factory=list)
    articles: Sequence[int] = ()

    def take_in(self, story: Any, readers: int) -> None:
        self.story, self.articles = self.story or story.story, self.articles or story.articles
        self.stage, self.likely_hot = self.stage or story.stage, self.likely_hot or story.likely_hot
        self.rival_ids = list(dict.fromkeys(self.rival_ids + story.rivals))
        balance = self.balance
        balance.readers, balance.rivals = max(balance.readers, readers), len(self.rival_ids)
        balance.ours += story.ours
        balance.exposed += story.exposed
        balance.theirs += story.theirs


@dataclass(frozen=True)
class Ledger:
    subjects: list[Subject]  # the most read first
    counts: Counter[str]  # of every subject with each verdict, listed or not
    read: bool  # whether any reading is logged
    ours: int  # articles in the window
    theirs: int
    rivals: int  # other sources that published in the week

    def flagged(self, verdict: str) -> list[Subject]:
        """The most pressing first."""
        return _flagged(self.subjects, verdict)


def ledger_of(run: Run, top: int, moment: datetime | None = None) -> Ledger:
    """For a coverage run: the `top` most read subjects, and the `top` of each verdict."""
    covered = companion(run, STORIES, run.as_of)
    totals = {name: covered.data[name] if covered else 0 for name in ("ours", "theirs", "rivals")}
    stories = list(covered.storyfindings.values_list(*_FIELDS, named=True)) if covered else []
    subjects = _subjects(stories, run.data["readers"], companion(run, TOPICS, moment))
    subjects.sort(key=lambda subject: -subject.balance.readers)
    for subject, verdict in zip(subjects, judge([one.balance for one in subjects], totals["rivals"]), strict=True):
        subject.verdict = verdict
    listed = {
        id(one) for some in (subjects, *(_flagged(subjects, verdict) for verdict in Verdict)) for one in some[:top]
    }
    counts = Counter(str(subject.verdict) for subject in subjects if subject.verdict)
    read = any(subject.balance.readers for subject in subjects)
    return Ledger(_named([subject for subject in subjects if id(subject) in listed]), counts, read, **totals)


def _flagged(subjects: list[Subject], verdict: str) -> list[Subject]:
    def urgency(subject: Subject) -> tuple[int, int]:
        balance = subject.balance
        return (balance.exposed, -balance.readers) if verdict == Verdict.UNREAD else (balance.readers, balance.rivals)

    return sorted((subject for subject in subjects if subject.verdict == verdict), key=urgency, reverse=True)


def _subjects(stories: list[Any], readers: dict[str, int], demand: Run | None) -> list[Subject]:
    topics = topics_of(demand, WANTED_TOPICS, with_hidden=True) if demand else []
    subjects, homes = _of_topics(topics, stories)
    for story in stories:
        if story.story not in homes:
            homes[story.story] = Subject(Balance())
            subjects.append(homes[story.story])
        homes[story.story].take_in(story, readers.get(str(story.story), 0))

    gaps = unmet_of(demand) if demand else []
    asked = [{entry["query"]: entry["readers"] for entry in gap["queries"]} for gap in gaps]
    places = sought(asked, [story.terms.split() for story in stories], site_language()) if gaps else []
    for gap, queries, place in zip(gaps, asked, places, strict=True):
        if place is None:
            subjects.append(Subject(Balance(), title=next(iter(queries))))
        subject = subjects[-1] if place is None else homes[stories[place].story]
        subject.queries += queries
        subject.balance.wanted, subject.balance.readers = True, max(subject.balance.readers, gap["readers"])
    return [subject for subject in subjects if not (subject.topic and subject.topic.hidden)]


def _of_topics(topics: list[ShownTopic], stories: list[Any]) -> tuple[list[Subject], dict[int, Subject]]:
    """A subject for each topic, and by story id the subject that each story is part of, if it is mostly one topic's."""
    story_of = {pk: story for story in stories for pk in story.articles}
    subjects: list[Subject] = []
    homes: dict[int, Subject] = {}
    for topic in topics:
        finding, articles = topic.finding, [support.article for support in topic.articles]
        subject = Subject(Balance(finding.readers, wanted=True), topic.title, topic, stage=finding.stage)
        subject.likely_hot = finding.likely_hot
        drawn = [story_of[article.pk] for article in articles if article.pk in story_of]
        shared = Counter(story.story for story in drawn)
        for story in drawn:
            if 2 * shared[story.story] >= min(story.ours, len(articles)):
                homes.setdefault(story.story, subject)
        # An article that is bare, old or in another subject's story is coverage all the same.
        for article in articles:
            if article.pk in story_of and homes.get(story_of[article.pk].story) is subject:
                continue
            if article.source and not article.source.ours:
                subject.balance.theirs += 1
                subject.rival_ids += {article.source.pk} - {*subject.rival_ids}
            else:
                subject.balance.ours += 1
        subject.balance.rivals = len(subject.rival_ids)
        subjects.append(subject)
    return subjects, homes


def _named(subjects: list[Subject]) -> list[Subject]:
    articles = articles_by_id(pk for subject in subjects for pk in subject.articles[:_HEADLINES])
    sources = Source.objects.only("name").in_bulk({pk for subject in subjects for pk in subject.rival_ids})
    for subject in subjects:
        headlines = (articles[pk].title for pk in subject.articles if pk in articles)
        subject.title = subject.title or next(headlines, "")
        subject.rivals = [sources[pk].name for pk in subject.rival_ids if pk in sources]
    return [subject for subject in subjects if subject.title]
