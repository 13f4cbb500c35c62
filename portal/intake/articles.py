"""Saving articles, wherever they come from: files, feeds, fetched pages or the API."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, NamedTuple

import polars as pl
from django.db.models import Q
from django.utils import timezone

from detection.text.analyser import tidy
from portal.articles.addresses import url_key
from portal.articles.models import Article, ArticleChange, ArticleUrl, Source
from portal.intake.bare import add_articles
from portal.intake.bulk import among, insert, rows_per_write, update, writing
from portal.intake.checks import check_lengths, storable
from portal.intake.report import Outcome

LONGEST = {"title": 2000, "source": 200, "text": 1_000_000, "section": 200, "external_id": 2048}
MOST_KEYWORDS = 100
_FIELDS = "url external_id source_id title text keywords names section published dated_by visibility".split()  # noqa: SIM905

Row = dict[str, Any]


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
        self.url, self.text = self.url.strip(), storable(self.text).strip()
        self.keys = [url_key(url) for url in (self.url, *self.other_urls)]
        self.title, self.source, self.section = tidy(self.title), tidy(self.source), tidy(self.section)
        self.external_id = tidy(self.external_id)
        self.keywords = [word for word in dict.fromkeys(tidy(word)[:200] for word in self.keywords) if word]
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
    saved = []
    for start in range(0, len(records), size):
        part = records[start : start + size]
        with writing():
            saved += _Batch(part, source, polled).save()
    return saved


class _Batch:
    """Applies records in order to rows in memory, and writes the rows that end up different."""

    def __init__(self, records: list[ArticleRecord], source: Source | None, polled: bool) -> None:
        self.records, self.polled, self.now = records, polled, timezone.now()
        self.sources = _sources({record.source for record in records} - {""}) | {"": source}
        keys = [key for record in records for key in record.keys]
        ids = dict(ArticleUrl.objects.filter(key__in=among(keys)).values_list("key", "article"))
        wanted = Q(pk__in=among(list(ids.values())))
        if external_ids := [record.external_id for record in records if record.external_id]:
            matching = Article.objects.exclude(external_id="").filter(external_id__in=among(external_ids))
            wanted = Q(pk__in=among([*ids.values(), *matching.values_list("pk", flat=True)]))
        self.before = {row["id"]: row for row in Article.objects.filter(wanted).values("id", "stored", *_FIELDS)}
        self.known = {pk: dict(row) for pk, row in self.before.items()}
        self.by_key: dict[str, Row] = {key: self.known[pk] for key, pk in ids.items()}
        self.by_external_id = {(row["source_id"], row["external_id"]): row for row in self.known.values()}
        self.new: list[Row] = []
        self.new_keys: list[str] = []

    def save(self) -> list[Saved]:
        applied = [self._apply(record) for record in self.records]
        changed = {pk: row for pk, row in self.known.items() if row != self.before[pk]}
        update(Article, _FIELDS, list(changed.values()))
        insert(ArticleChange, pl.DataFrame({"article_id": list(changed)}))
        if self.new:
            columns = {name: [row[name] for row in self.new] for name in _FIELDS}
            columns |= {name: list(map(json.dumps, columns[name])) for name in ("keywords", "names")}
            for row, pk in zip(self.new, add_articles(pl.DataFrame(columns)), strict=True):
                row["id"] = pk
        owners = [self.by_key[key]["id"] for key in self.new_keys]
        insert(ArticleUrl, pl.DataFrame({"key": self.new_keys, "article_id": owners}))
        # Records that contradict each other, and end where the article began, have changed nothing.
        same = self.known.keys() - changed.keys()
        return [Saved(row["id"], "unchanged" if row["id"] in same else outcome) for row, outcome in applied]

    def _apply(self, record: ArticleRecord) -> tuple[Row, Outcome]:
        source = self.sources[record.source]
        identity = (source and source.pk, record.external_id)
        row = self.by_external_id.get(identity) if record.external_id else None
        row = row or next((self.by_key[key] for key in record.keys if key in self.by_key), None)
        is_new = row is None
        if row is None:
            row = self._blank(record)
        elif source and self._belongs_elsewhere(row, source):
            return row, "unchanged"
        before = dict(row)
        if row["visibility"] != Article.Visibility.WITHDRAWN:
            self._merge(row, record, source)
        self.by_external_id[identity] = row
        for key in record.keys:
            if key not in self.by_key:
                self.by_key[key] = row
                self.new_keys.append(key)
        return row, "added" if is_new else "unchanged" if row == before else "updated"

    def _blank(self, record: ArticleRecord) -> Row:
        row = dict.fromkeys(_FIELDS, "") | {"url": record.url, "source_id": None, "keywords": [], "names": {}}
        row |= {"published": self.now, "stored": self.now, "dated_by": Article.DatedBy.IMPORT.value}
        self.new.append(row | {"visibility": Article.Visibility.PUBLIC.value})
        return self.new[-1]

    def _belongs_elsewhere(self, row: Row, source: Source) -> bool:
        """A feed that links to another source's article neither takes it over nor hides it."""
        if not row["title"] or row["source_id"] == source.pk:
            return False
        hides = source.monitor_only and row["visibility"] == Article.Visibility.PUBLIC
        return hides or (self.polled and row["source_id"] is not None)

    def _merge(self, row: Row, record: ArticleRecord, source: Source | None) -> None:
        # A clicked URL gives way to the publisher's, and that to a new one for the same external id.
        moved = not self.by_key.keys() & record.keys
        if moved or (record.title and not row["title"] and self.by_key.get(record.keys[0], row) is row):
            row["url"] = record.url
        for name in ("title", "text", "keywords", "section", "external_id"):
            row[name] = getattr(record, name) or row[name]
        if record.published:
            row["published"] = min(record.published, row["stored"]) if self.polled else record.published
            row["dated_by"] = Article.DatedBy.PUBLISHER.value
        if source:
            row["source_id"] = source.pk
            if source.monitor_only:
                row["visibility"] = Article.Visibility.MONITOR.value


def _sources(names: set[str]) -> dict[str, Any]:
    """The source of each name in any letter case, made if there is none."""
    known = {source.name.casefold(): source for source in Source.objects.all()} if names else {}
    new = {name.casefold(): Source(name=name) for name in sorted(names, reverse=True) if name.casefold() not in known}
    Source.objects.bulk_create(new.values())
    known |= new
    return {name: known[name.casefold()] for name in names}
