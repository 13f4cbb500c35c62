"""Storing a run's findings under lasting topic ids."""

from collections.abc import Sequence
from datetime import timedelta

from django.db.models import Q

from detection.topics.identity import match
from portal.mining.detecting import Mined
from portal.mining.models import Finding, Run, Topic

MEMORY = timedelta(days=30)  # how long a quiet topic can come back under its old id


def store_topics(run: Run, mined: Mined) -> None:
    run.data = mined.data
    _identify(run, [finding for finding in mined.findings if not finding.missed_because])
    for finding in mined.findings:
        finding.run = run
    Finding.objects.bulk_create(mined.findings)


def _identify(run: Run, findings: Sequence[Finding]) -> None:
    """Give each finding its topic. A replay of the past reads what later runs remembered, and leaves it as it is."""
    kind = {"event": run.event, "method": run.method, "overridden": run.overridden}
    known = Topic.objects.filter(**kind, first_seen__lte=run.as_of, last_seen__gte=run.as_of - MEMORY)
    absorbed = Q(merged_into__isnull=False, merged_at__lte=run.as_of)
    groups = [[support["article"] for support in finding.articles] for finding in findings]
    matching = match(dict(known.exclude(absorbed).values_list("pk", "articles")), groups)
    # A group that parts from the topic that took it in is the topic that it was before.
    nameless = [[] if pk else group for pk, group in zip(matching.inherited, groups, strict=True)]
    parted = dict(known.filter(absorbed).values_list("pk", "articles")) if any(nameless) else {}
    revived = match(parted, nameless).inherited
    ids = [kept or again for kept, again in zip(matching.inherited, revived, strict=True)]

    earlier = Topic.objects.in_bulk(list(filter(None, ids)))
    topics = [earlier[pk] if pk else Topic(**kind, first_seen=run.as_of, last_seen=run.as_of) for pk in ids]
    if any(revived) and not Topic.objects.filter(**kind, last_seen__gt=run.as_of).exists():
        for pk in filter(None, revived):
            earlier[pk].merged_into = earlier[pk].merged_at = None
    for finding, topic, articles in zip(findings, topics, groups, strict=True):
        if topic.last_seen <= run.as_of and not topic.merged_into_id:
            topic.title, topic.articles, topic.last_seen = finding.title, articles, run.as_of
            topic.attention = _extended(topic.attention, run.data["history_edges"], finding.history)
    Topic.objects.bulk_create([topic for topic in topics if topic.pk is None])
    Topic.objects.bulk_create(  # an upsert, because `bulk_update` builds a CASE for every value
        earlier.values(),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["title", "articles", "last_seen", "attention", "merged_into", "merged_at"],
    )
    for finding, topic in zip(findings, topics, strict=True):
        finding.topic = topic
    for pk, place in matching.merged.items():
        if not topics[place].merged_into_id:
            ended = Topic.objects.filter(pk=pk, merged_into=None, last_seen__lte=run.as_of)
            ended.update(merged_into=topics[place], merged_at=run.as_of)


def _extended(attention: list[list[int]], edges: Sequence[float], history: Sequence[int]) -> list[list[int]]:
    """The first step of `history` may be cut short by the lookback, so what is stored for it stands."""
    fresh = [[int(start), readers] for start, readers in zip(edges, history, strict=False) if readers]
    older = [step for step in attention if step[0] <= edges[0]]
    return older + [step for step in fresh if not older or step[0] > older[-1][0]]
