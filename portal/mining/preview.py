"""What a tuning would change, worked out without storing anything."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from detection.topics.identity import match
from portal.mining.detecting import mine_topics
from portal.mining.models import Finding, Run, Tuning
from portal.mining.plans import latest_moment, plan
from portal.mining.reading import articles_by_id
from portal.mining.runs import TOPICS


@dataclass(frozen=True)
class Change:
    title: str
    score: float  # a topic's confidence, or an article's probability
    outcome: str  # kept, added or dropped
    topic: str = ""  # of an article


@dataclass(frozen=True)
class Preview:
    as_of: datetime
    before: Run
    after: Run
    topics: list[Change]
    articles: list[Change]  # of the topics that both find


def preview(proposed: Tuning) -> Preview:
    """Mine the site's newest data with the saved tuning and with `proposed`, and compare."""
    as_of = min(timezone.now(), latest_moment() or timezone.now())
    runs = [plan(TOPICS, as_of, tuning=tuning) for tuning in (Tuning.load(), proposed)]
    before, after = ([found for found in mine_topics(run).findings if not found.missed_because] for run in runs)
    inherited = match(dict(enumerate(map(_probabilities, before))), [_probabilities(one) for one in after]).inherited

    topics = [
        Change(found.title, found.confidence, "added" if place is None else "kept")
        for found, place in zip(after, inherited, strict=True)
    ]
    topics += [Change(found.title, found.confidence, "dropped") for n, found in enumerate(before) if n not in inherited]
    pairs = [(before[place], found) for found, place in zip(after, inherited, strict=True) if place is not None]
    known = articles_by_id(pk for pair in pairs for found in pair for pk in _probabilities(found))
    articles = []
    for old, new in pairs:
        was, now = _probabilities(old), _probabilities(new)
        articles += [
            Change(str(known[pk]), score, "dropped" if pk not in now else "kept" if pk in was else "added", new.title)
            for pk, score in (was | now).items()
            if pk in known
        ]
    return Preview(as_of, runs[0], runs[1], topics, articles)


def _probabilities(finding: Finding) -> dict[int, float]:
    return {support["article"]: support["probability"] for support in finding.articles}
