"""Taking an erased reader's words out of stored results, which otherwise hold only counts."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from detection.text.analyser import normalise_query
from portal.activity.models import Click, Search
from portal.articles.models import Article
from portal.mining.models import Curation, Finding, Run, Topic
from portal.mining.runs import TOPICS


def lost_queries(queries: Collection[str]) -> set[str]:
    """Those that are left with no reader in the log, normalised."""
    remaining = Search.objects.filter(query__in=queries).values_list("query", flat=True)
    shared = remaining.union(Click.objects.filter(query__in=queries).values_list("query", flat=True))
    return set(map(normalise_query, queries)) - set(map(normalise_query, shared))


def forget_queries(queries: Collection[str], first: datetime | None, **kwargs: Any) -> None:
    """Remove each query that is left with no reader in the log, or that a result credits to one reader alone."""
    if not queries or not first:
        return
    theirs = set(map(normalise_query, queries))
    lost = lost_queries(queries)

    def kept(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [one for one in entries if normalise_query(one["query"]) not in (theirs if one["readers"] < 2 else lost)]

    def standing(text: str) -> str:
        """`text`, unless it is one of the lost queries and not a headline as well."""
        return "" if normalise_query(text) in lost and not Article.objects.filter(title=text).exists() else text

    runs = Run.objects.done(TOPICS).filter(as_of__gte=first)
    for run in runs.only("data").iterator():
        unmet = [gap | {"queries": left} for gap in run.data["unmet"] if (left := kept(gap["queries"]))]
        _rewrite(run, data=run.data | {"unmet": unmet})
    worded = Finding.objects.filter(run__in=runs).only("title", "queries", "phrases", "articles", "angles")
    for finding in worded.iterator():
        _rewrite(
            finding,
            title=standing(finding.title),
            queries=kept(finding.queries),
            phrases=list(filter(standing, finding.phrases)),
            articles=[one | {"query": standing(one["query"])} if "query" in one else one for one in finding.articles],
            angles=[angle | {"title": standing(angle["title"])} for angle in finding.angles],
        )
    for topic in Topic.objects.filter(last_seen__gte=first).only("title").iterator():
        _rewrite(topic, title=standing(topic.title))
    for assignment in Curation.objects.filter(kind=Curation.Kind.ASSIGN):
        _rewrite(assignment, queries=[query for query in assignment.queries if query not in lost])


def _rewrite(row: Any, **fields: Any) -> None:
    changed = {name: value for name, value in fields.items() if value != getattr(row, name)}
    if changed:
        type(row).objects.filter(pk=row.pk).update(**changed)
