"""The topics' tables as CSV. Column names are for programs, so they are not translated."""

from collections.abc import Iterable, Sequence

from django.http import HttpResponse

from portal.editor.charts.axes import local
from portal.editor.charts.time import Line
from portal.editor.desk.changes import Change
from portal.editor.history import Entry
from portal.editor.tables import csv_response
from portal.editor.unmet import Gap
from portal.mining.ranges import Leaders
from portal.mining.reading import ShownTopic


def topics(found: Iterable[ShownTopic]) -> HttpResponse:
    header = [
        "rank",
        "id",
        "title",
        "category",
        "stage",
        "readers",
        "score",
        "articles",
        "seed",
        "published",
        "queries",
    ]
    rows = (
        [
            topic.finding.rank,
            topic.id,
            topic.title,
            topic.finding.category,
            topic.finding.stage,
            topic.finding.readers,
            round(topic.finding.score, 4),
            len(topic.articles),
            topic.seed.article.url,
            topic.seed.article.published,
            "; ".join(query["query"] for query in topic.queries),
        ]
        for topic in found
    )
    return csv_response("topics", header, rows)


def articles(name: str, found: Iterable[ShownTopic]) -> HttpResponse:
    header = [
        "topic_id",
        "topic",
        "published",
        "title",
        "url",
        "source",
        "readers",
        "probability",
        "seed",
        "reprint_of",
    ]
    rows = (
        [
            topic.id,
            topic.title,
            support.article.published,
            support.title,
            support.article.url,
            support.article.source and support.article.source.name,
            support.readers,
            round(support.probability, 3),
            support.is_seed,
            support.reprint_of and support.reprint_of.url,
        ]
        for topic in found
        for support in sorted(topic.articles, key=lambda support: support.article.published)
    )
    return csv_response(name, header, rows)


def series(name: str, edges: Sequence[float], lines: Sequence[Line]) -> HttpResponse:
    columns = (values for _label, values in lines)
    rows = zip(map(local, edges[:-1]), map(local, edges[1:]), *columns, strict=True)
    return csv_response(name, ["from", "to", *(label for label, _values in lines)], rows)


def unmet(gaps: Iterable[Gap]) -> HttpResponse:
    rows = (
        [
            gap.title,
            gap.readers,
            "; ".join(query["query"] for query in gap.queries),
            " ".join(article.url for article in gap.nearest),
            gap.assignment and gap.assignment.text,
        ]
        for gap in gaps
    )
    return csv_response("unmet", ["query", "readers", "queries", "nearest", "assigned_to"], rows)


def leaders(name: str, found: Leaders) -> HttpResponse:
    if name == "topics":
        ranked = ([topic.pk, title, readers] for topic, title, readers in found.topics)
        return csv_response("top-topics", ["id", "title", "readers"], ranked)
    if name == "queries":
        return csv_response("top-queries", ["query", "readers"], found.queries)
    rows = ([one.title, one.url, one.section, one.published, readers] for one, readers in found.articles)
    return csv_response("top-articles", ["title", "url", "section", "published", "readers"], rows)


def changes(found: Iterable[Change]) -> HttpResponse:
    rows = ([change.kind.value, change.topic, change.title, change.before, change.readers] for change in found)
    return csv_response("changes", ["change", "topic_id", "title", "readers_before", "readers"], rows)


def decisions(found: Iterable[Entry]) -> HttpResponse:
    header = ["made", "by", "kind", "topic_id", "subject", "detail", "article", "undone", "undone_by"]
    rows = (
        [made.made, made.by, made.kind, made.topic_id, entry.subject, entry.detail, url, made.undone, made.undone_by]
        for entry in found
        for made, url in [(entry.decision, entry.article and entry.article.url)]
    )
    return csv_response("curation", header, rows)
