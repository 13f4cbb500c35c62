"""Saving articles, wherever they come from: files, feeds, fetched pages or the API."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, NamedTuple

import polars as pl
from django.utils import timezone

from detection.keywords import describe
from detection.text.analyser import tidy
from portal.articles.addresses import url_key
from portal.articles.kinds import kind_rules
from portal.articles.language import SAMPLE, site_language
from portal.articles.models import Article, ArticleChange, ArticleUrl, Source
from portal.intake.bare import add_articles
from portal.intake.bulk import among, insert, rows_per_write, update, writing
from portal.intake.checks import check_lengths, prose
from portal.intake.report import Outcome

LONGEST = {"title": 2000, "source": 200, "text": 1_000_000, "section": 200, "external_id": 2048}
MOST_KEYWORDS = 100

Row = dict[str, Any]

_DEFAULTS: Row = {
    **dict.fromkeys(["url", "external_id", "title", "text", "section", "kind"], ""),
    **{"source_id": None, "keywords": [], "names": {}, "published": None},
    **{"dated_by": Article.DatedBy.IMPORT.value, "visibility": Article.Visibility.PUBLIC.value},
}
_FIELDS = list(_DEFAULTS)
_BLANK = _DEFAULTS | {"fetched": None}


@dataclass(slots=True)
class ArticleRecord:
    """What a publisher says about an article. An empty field says nothing. Raises ValueError if it is unfit."""

    url: str
    title: str = ""
    published: datetime | None = None
    source: str = ""
    text: str = ""
    keywords: Sequence[str] = ()
    section: str = ""
    external_id: str = ""
    other_urls: Sequence[str] = ()
    keys: list[str] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.url, self.text = self.url.strip(), prose(self.text)
        self.keys = [url_key(url) for url in (self.url, *self.other_urls)]
        self.title, self.source, self.section = (tidy(prose(text)) for text in (self.title, self.source, self.section))
        self.external_id = tidy(self.external_id)
        self.keywords = [word for word in dict.fromkeys(tidy(prose(word))[:200] for word in self.keywords) if word]
        del self.keywords[MOST_KEYWORDS:]
        self.published = self.published and self.published.astimezone(UTC)
        check_lengths(self, LONGEST)


class Saved(NamedTuple):
    id: int
    outcome: Outcome


def save_articles(
    records: Iterable[ArticleRecord], source: Source | None = None, *, polled: bool = False
) -> list[Saved]:
    """Add or update an article for each record. `source` stands in where a record names none.

    A record is the article with its external id in its source, else the one with any of its URLs.
    With `polled`, no date is later than when the article was first seen.
    """
    records, size = list(records), rows_per_write() // 4
    sources = _sources({record.source for record in records} - {""}) | {"": source}
    saved = []
    for start in range(0, len(records), size):
        batch = _Batch(records[start : start + size], sources, polled)
        # Finding keywords is slow, so it is done ahead of the lock, and again only if the articles changed meanwhile.
        batch.plan(stored := batch.read())
        if batch.new_keys or batch.changed:
            with writing():
                if (current := batch.read()) != stored:
                    batch.plan(current)
                batch.write()
        saved += batch.outcomes()
    return saved


class _Stored(NamedTuple):
    ids: dict[str, int]  # by URL key
    rows: dict[int, Row]


class _Batch:
    """Applies records in order to rows in memory, and writes the rows that end up different."""

    def __init__(self, records: list[ArticleRecord], sources: dict[str, Source | None], polled: bool) -> None:
        self.records, self.sources, self.polled = records, sources, polled
        self.now, self.kind_of = timezone.now(), kind_rules()

    def read(self) -> _Stored:
        keys = [key for record in self.records for key in record.keys]
        ids = dict(ArticleUrl.objects.filter(key__in=among(keys)).values_list("key", "article"))
        wanted = list(ids.values())
        if external_ids := [record.external_id for record in self.records if record.external_id]:
            matching = Article.objects.exclude(external_id="").filter(external_id__in=among(external_ids))
            wanted += matching.values_list("pk", flat=True)
        rows = Article.objects.filter(pk__in=among(wanted)).values("id", "stored", "fetched", *_FIELDS)
        return _Stored(ids, {row["id"]: dict(row) for row in rows})

    def plan(self, stored: _Stored) -> None:
        known = {pk: dict(row) for pk, row in stored.rows.items()}
        self.by_key = {key: known[pk] for key, pk in stored.ids.items()}
        self.by_external_id = {(row["source_id"], row["external_id"]): row for row in known.values()}
        self.new: list[Row] = []
        self.new_keys: list[str] = []
        self.applied = [self._apply(record) for record in self.records]
        self.changed = {pk: row for pk, row in known.items() if row != stored.rows[pk]}
        # Records that contradict each other, and end where the article began, have changed nothing.
        self.same = known.keys() - self.changed.keys()
        for row in self.new:
            self._describe(row, _BLANK)
        for pk, row in self.changed.items():
            self._describe(row, stored.rows[pk])

    def write(self) -> None:
        update(Article, _FIELDS, list(self.changed.values()))
        insert(ArticleChange, pl.DataFrame({"article_id": list(self.changed)}))
        if self.new:
            columns = {name: [row[name] for row in self.new] for name in (*_FIELDS, "stored")}
            columns |= {name: list(map(json.dumps, columns[name])) for name in ("keywords", "names")}
            for row, pk in zip(self.new, add_articles(pl.DataFrame(columns)), strict=True):
                row["id"] = pk
        owners = [self.by_key[key]["id"] for key in self.new_keys]
        insert(ArticleUrl, pl.DataFrame({"key": self.new_keys, "article_id": owners}))

    def outcomes(self) -> list[Saved]:
        return [Saved(row["id"], "unchanged" if row["id"] in self.same else outcome) for row, outcome in self.applied]

    def _apply(self, record: ArticleRecord) -> tuple[Row, Outcome]:
        source = self.sources[record.source]
        identity = (source and source.pk, record.external_id)
        row = self.by_external_id.get(identity) if record.external_id else None
        row = row or next((self.by_key[key] for key in record.keys if key in self.by_key), None)
        before = row and dict(row)
        if row is None:
            row = _BLANK | {"published": self.now, "stored": self.now}
            self.new.append(row)
        elif source and self._belongs_elsewhere(row, source):
            return row, "unchanged"
        if row["visibility"] != Article.Visibility.WITHDRAWN:
            self._merge(row, record, source)
        self.by_external_id[identity] = row
        for key in record.keys:
            if key not in self.by_key:
                self.by_key[key] = row
                self.new_keys.append(key)
        return row, "added" if before is None else "unchanged" if row == before else "updated"

    def _belongs_elsewhere(self, row: Row, source: Source) -> bool:
        """A feed that links to another source's article neither takes it over nor hides it."""
        if not row["title"] or row["source_id"] == source.pk:
            return False
        hides = source.monitor_only and row["visibility"] == Article.Visibility.PUBLIC
        return hides or (self.polled and row["source_id"] is not None)

    def _merge(self, row: Row, record: ArticleRecord, source: Source | None) -> None:
        # A clicked URL gives way to the publisher's, and that to a new one for the same external id.
        if not any(key in self.by_key for key in record.keys) or (record.title and not row["title"]):
            row["url"] = record.url
        if not row["title"]:
            row["kind"] = str(self.kind_of(record.url, Article.Kind.ARTICLE if record.title else ""))
        if not row["fetched"] or len(record.text) > len(row["text"]):  # a summary does not replace the page's text
            row["text"] = record.text or row["text"]
        for name in ("title", "keywords", "section", "external_id"):
            row[name] = getattr(record, name) or row[name]
        if record.published:
            row["published"] = min(record.published, row["stored"]) if self.polled else record.published
            row["dated_by"] = Article.DatedBy.PUBLISHER.value
        if source:
            row["source_id"] = source.pk
            if source.monitor_only:
                row["visibility"] = Article.Visibility.MONITOR.value

    def _describe(self, row: Row, before: Row) -> None:
        """Keywords that were extracted follow the words, and a publisher's or an editor's own stay."""
        if (row["title"], row["text"]) != (before["title"], before["text"]):
            found = describe(row["title"], row["text"], self._language)
            row["names"] = found.names
            if not row["keywords"] or (
                row["keywords"] == before["keywords"]
                and row["keywords"] == describe(before["title"], before["text"], self._language).keywords
            ):
                row["keywords"] = found.keywords

    @cached_property
    def _language(self) -> str:
        """A few records say too little, so the site's newest headlines stand in for them."""
        sample = [f"{record.title} {record.text[:200]}" for record in self.records[:SAMPLE]]
        return site_language(sample if len(sample) >= 10 or not Article.objects.exclude(title="").exists() else None)


def _sources(names: set[str]) -> dict[str, Source | None]:
    """The source of each name in any letter case, made if there is none."""

    def stored() -> dict[str, Source]:
        return {source.name.casefold(): source for source in Source.objects.only("name", "monitor_only")}

    known = stored() if names else {}
    if new := {name.casefold(): name for name in sorted(names, reverse=True) if name.casefold() not in known}:
        with writing():
            Source.objects.bulk_create((Source(name=name) for name in new.values()), ignore_conflicts=True)
            known = stored()
    return {name: known[name.casefold()] for name in names}
