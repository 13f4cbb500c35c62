"""The three kinds of import."""

import json
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from copy import deepcopy
from datetime import datetime, timedelta

import polars as pl

from portal.activity.drops import tally
from portal.activity.models import Reason
from portal.activity.models.log import TYPING_PAUSE
from portal.intake.actions import ActionReader
from portal.intake.articles import ArticleRecord, save_articles
from portal.intake.checks import SOUND, require, whole_numbers
from portal.intake.clicks import ActionWriter
from portal.intake.feeds.parse import is_feed
from portal.intake.files.access_logs import is_access_log, requests
from portal.intake.files.columns import ARTICLES, CLICKS, POSTS
from portal.intake.files.feeds import feed_items
from portal.intake.files.importer import Importer, is_json
from portal.intake.files.lines import InputFile
from portal.intake.files.ordering import TimeOrder
from portal.intake.files.ubi import UbiReader, is_ubi
from portal.intake.posts import COUNTS, LARGEST_COUNT, PostRecord, save_posts
from portal.intake.report import Refusal, Report

_READING = 0.2  # about this share of the time goes to reading a file that must be put in order first


class ArticleImporter(Importer):
    known_columns = ARTICLES

    def store(self, file: InputFile, report: Report) -> None:
        optional = (pl.col(name).fill_null("") for name in ("text", "keywords", "section", "external_id"))
        values = ["url", "title", "instant", pl.col("source").fill_null(self.options.source), *optional]
        for rows in self.rows(file):
            records, rows = self.build(require(rows, "url", "title"), _article, *values)
            self.account(file, rows, report)
            report.count(saved.outcome for saved in save_articles(records, polled=_holds_feed(file)))
            self.watcher.progress(file, file.share_read)

    def texts(self, file: InputFile) -> Iterator[pl.DataFrame]:
        return feed_items(file, self.options, self.zone) if _holds_feed(file) else super().texts(file)


def _holds_feed(file: InputFile) -> bool:
    return file.opening.startswith(("<?xml", "<opml")) or (file.opening.startswith(("<", "{")) and is_feed(file.head))


def _article(
    url: str, title: str, time: datetime | None, source: str, text: str, tags: str, *more: str
) -> ArticleRecord:
    return ArticleRecord(url, title, time, source, text, _keywords(tags), *more)


def _keywords(cell: str) -> list[str]:
    """A list in JSON or Python's notation, or words between the strongest separator that the cell has."""
    if cell.startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            return [str(word) for word in json.loads(cell)]
        return [word.strip("'\" ") for word in cell.strip("[]{}").split(",")]
    return re.split("\n" if "\n" in cell else "[;|；]" if re.search("[;|；]", cell) else "[,，、]", cell)


class ClickImporter(Importer):
    known_columns = CLICKS

    def store(self, file: InputFile, report: Report) -> None:
        self._reader = ActionReader(self.options.site)
        writer, done, before = ActionWriter(report), 0, deepcopy(report)
        with TimeOrder() as order:
            for rows in self.rows(file):
                checked = self._reader.check(rows)
                self.account(file, checked, report)
                order.add(self._reader.actions(checked))
                self.watcher.progress(file, _READING * file.share_read)
            for rows, following in order.batches(TYPING_PAUSE):
                writer.save(rows, following)
                done += rows.height
                self.watcher.progress(file, _READING + (1 - _READING) * done / order.rows)
        if (added := report.added - before.added) and not self.options.dry_run:
            # Dropped rows leave no identity, so a log that has grown adds to the tally by its share of new rows.
            for reason, rows_dropped in (report.dropped - before.dropped).items():
                if reason in Reason.values:
                    tally(Reason(reason), round(rows_dropped * added / (report.kept - before.kept)))

    def texts(self, file: InputFile) -> Iterator[pl.DataFrame]:
        if is_access_log(file.opening):
            return requests(file, self._reader.origin)
        return self._ubi(file) if _holds_ubi(file) else super().texts(file)

    def _ubi(self, file: InputFile) -> Iterator[pl.DataFrame]:
        with closing(UbiReader(self.options.url_template)) as reader:
            for other in self.files:
                with suppress(Refusal):  # which that file's own turn reports
                    if _holds_ubi(other):
                        reader.learn_queries(other)
            yield from reader.rows(file)


def _holds_ubi(file: InputFile) -> bool:
    return is_json(file) and is_ubi(file.opening)


class PostImporter(Importer):
    known_columns = POSTS

    def store(self, file: InputFile, report: Report) -> None:
        texts = [pl.col(name).fill_null("") for name in ("text", "author", "url")]
        counts = [pl.col(f"{name}_number").fill_null(0) for name in COUNTS]
        values, done = [pl.col("instant"), *texts, pl.lit("").alias("external_id"), *counts], 0
        with TimeOrder() as order:
            for rows in self.rows(file):
                for name in COUNTS:
                    rows = whole_numbers(rows, name, LARGEST_COUNT)
                _, rows = self.build(rows, PostRecord, *values)
                self.account(file, rows, report)
                order.add(rows.select(*values, "line", "fault").filter(SOUND))
                self.watcher.progress(file, _READING * file.share_read)
            for rows, _ in order.batches(timedelta()):
                report.count(save_posts(PostRecord(*row) for row in rows.drop("line", "fault").iter_rows()))
                done += rows.height
                self.watcher.progress(file, _READING + (1 - _READING) * done / order.rows)


IMPORTERS: dict[str, type[Importer]] = {"articles": ArticleImporter, "clicks": ClickImporter, "posts": PostImporter}
