"""Queries and events of User Behavior Insights (UBI), as rows of a click file."""

import re
import sqlite3
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

import polars as pl

from portal.articles.models import Article
from portal.intake.bulk import among
from portal.intake.checks import fail, quoting
from portal.intake.files.lines import InputFile
from portal.intake.files.objects import as_text, frame_of, objects
from portal.intake.files.options import PLACEHOLDER

_NAMES = ("time", "user", "query", "id", "object", "position", "results", "dropped")
_BULK_ACTIONS = ({"index"}, {"create"})
# Some clients keep one query id for a whole visit. An event then belongs to the last query before it.
_ASKED = """
    SELECT query, user FROM queries WHERE id = :id
    ORDER BY time > :time, iif(time > :time, time, ''), time DESC LIMIT 1
"""


def is_ubi(head: str) -> bool:
    return bool(re.search(r'"(action_name|query_id)"\s*:', head) and re.search(r'"(action_name|user_query)"\s*:', head))


def _part(record: Any, *path: str) -> Any:
    for key in path:
        record = record.get(key) if isinstance(record, dict) else None
    return record


def _user(record: dict[str, Any]) -> str | None:
    """The client comes first, since it is what a query and its events both carry."""
    return next(filter(None, (as_text(record.get(key)) for key in ("client_id", "user_id", "session_id"))), None)


class UbiReader:
    """Reads all the files' queries first, since an event may come ahead of its query, or in another file."""

    def __init__(self, url_template: str) -> None:
        self._template = url_template
        self._queries = sqlite3.connect("")  # on disk and nameless, so memory stays flat
        self._queries.execute("CREATE TABLE queries (id, time, query, user, PRIMARY KEY (id, time))")

    def close(self) -> None:
        self._queries.close()

    def learn_queries(self, file: InputFile) -> None:
        for block in objects(file):
            records = (_part(value, "_source") or value for _, _, value in block)
            self._queries.executemany(
                "INSERT OR REPLACE INTO queries VALUES (?, ?, ?, ?)",
                (
                    (*(as_text(record.get(key)) for key in ("query_id", "timestamp", "user_query")), _user(record))
                    for record in records
                    if isinstance(record, dict) and "user_query" in record and "action_name" not in record
                ),
            )

    def rows(self, file: InputFile) -> Iterator[pl.DataFrame]:
        for block in objects(file):
            rows = (
                (line, raw, *self._row(_part(value, "_source") or value))
                for line, raw, value in block
                if isinstance(value, str) or value.keys() not in _BULK_ACTIONS
            )
            yield self._with_urls(frame_of(rows, _NAMES))

    def _row(self, record: Any) -> tuple[str | None, ...]:
        """A fault, and the values of `_NAMES`."""
        if not isinstance(record, dict):
            return as_text(record) or "not a JSON object", *[None] * len(_NAMES)
        query_id, action = as_text(record.get("query_id")), (as_text(record.get("action_name")) or "").lower()
        time = as_text(record.get("timestamp"))
        asked = self._queries.execute(_ASKED, {"id": query_id, "time": time}).fetchone()
        query = as_text(record.get("user_query")) or (asked and asked[0])
        user = _user(record) or (asked and asked[1])
        if "click" in action:
            clicked = as_text(_part(record, "event_attributes", "object", "object_id"))
            ordinal = _part(record, "event_attributes", "position", "ordinal")
            position = as_text(_part(ordinal, "index") or ordinal)
            fault = None if clicked else "the click has no object_id"
            return fault, time, user, query, f"ubi {query_id} {time} {user} {clicked}", clicked, position, None, None
        hits = record.get("query_response_hit_ids")
        results = str(len(hits)) if isinstance(hits, list) else None
        facets_only = re.match(r'\{\s*"size"\s*:\s*0\b', as_text(record.get("query")) or "")
        is_search = query and not facets_only and (not action or ("search" in action and not asked))
        own_id = query_id and f"ubi {query_id} {user} {query}"
        return None, time, user, query, own_id, None, None, results, None if is_search else "other_event"

    def _with_urls(self, rows: pl.DataFrame) -> pl.DataFrame:
        ids = rows["object"].drop_nulls().unique().to_list()
        if self._template:
            urls = {own: re.sub(PLACEHOLDER, quote(own), self._template) for own in ids}
        else:
            known = Article.objects.exclude(external_id="").filter(external_id__in=among(ids))
            urls = dict(known.order_by("-pk").values_list("external_id", "url"))
        urls |= {
            own: own for own in ids if own.startswith(("http://", "https://")) and (self._template or own not in urls)
        }
        rows = rows.with_columns(url=pl.Series([urls.get(own) for own in rows["object"]], dtype=pl.String))
        advice = "no article has it as its external_id; add --url-template 'https://HOST/{id}'"
        return fail(rows, pl.col("object").is_not_null() & pl.col("url").is_null(), quoting("object", advice))
