"""What differs between two runs that an editor would want to be told."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from detection.text.analyser import normalise_query
from portal.editor.unmet import Gap
from portal.editor.words import FADING, RISING
from portal.mining.models import Run, Topic
from portal.mining.reading import ShownTopic, topics_of

SURGE = 2  # times its earlier readers
MISSED_IF_IN_TOP = 10


class Kind(TextChoices):
    """In the order that they are told."""

    NEW = "new", _("New")
    RISING = "rising", _("Now rising")
    SURGED = "surged", _("Surged")
    UNMET = "unmet", _("New unmet demand")
    FADING = "fading", _("Now fading")
    GONE = "gone", _("Gone")


@dataclass(frozen=True)
class Change:
    kind: Kind
    title: str
    topic: int | None
    before: int | None  # readers
    readers: int | None


def changes_since(
    earlier: Run, run: Run, topics: Sequence[ShownTopic], gaps: Sequence[Gap], admits: Callable[[ShownTopic], bool]
) -> list[Change]:
    """`topics` and `gaps` are those of `run`."""
    if earlier == run:
        return []
    found = [*_of_topics(earlier, run, topics), *_new_gaps(earlier, gaps), *_gone(earlier, run, admits)]
    return sorted(found, key=lambda change: list(Kind).index(change.kind))


def _of_topics(earlier: Run, run: Run, topics: Sequence[ShownTopic]) -> Iterator[Change]:
    rows = earlier.findings.filter(missed_because="").values_list("topic", "stage", "readers")
    was: dict[int | None, tuple[str, int]] = {topic: (stage, readers) for topic, stage, readers in rows}
    for topic in topics:
        now = topic.finding
        stage, readers = was.get(topic.id, ("", 0))
        if topic.id not in was:
            kind = Kind.NEW if now.run_id == run.pk else None  # else it is only pinned
        elif now.stage in RISING and stage not in RISING:
            kind = Kind.RISING
        elif now.stage in FADING and stage not in FADING:
            kind = Kind.FADING
        else:
            kind = Kind.SURGED if now.readers >= SURGE * readers > 0 and now.stage not in FADING else None
        if kind:
            yield Change(kind, topic.title, topic.id, readers or None, now.readers)


def _new_gaps(earlier: Run, gaps: Sequence[Gap]) -> Iterator[Change]:
    known = {normalise_query(entry["query"]) for gap in earlier.data["unmet"] for entry in gap["queries"]}
    for gap in gaps:
        if known.isdisjoint(normalise_query(entry["query"]) for entry in gap.queries):
            yield Change(Kind.UNMET, gap.title, None, None, gap.readers)


def _gone(earlier: Run, run: Run, admits: Callable[[ShownTopic], bool]) -> Iterator[Change]:
    """A topic that was merged into another lives on, and so does a pinned one."""
    leading = [topic for topic in topics_of(earlier, MISSED_IF_IN_TOP) if admits(topic) and not topic.pinned]
    ended = Topic.objects.filter(pk__in=[topic.id for topic in leading if topic.id]).exclude(findings__run=run)
    gone = set(ended.exclude(merged_at__lte=run.as_of).values_list("pk", flat=True))
    for topic in leading:
        if topic.id in gone:
            yield Change(Kind.GONE, topic.title, topic.id, topic.finding.readers, None)
