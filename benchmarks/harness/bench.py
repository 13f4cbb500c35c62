"""What a benchmark is handed."""

import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Literal

import psycopg
from django.db import connections

from benchmarks.harness.news import News, Size
from benchmarks.rig.sites import MANAGE, Site

Table = Literal["articles", "clicks", "posts"]


@dataclass
class Bench:
    size: Size
    end: datetime  # of the week of clicks: when the whole run began
    folder: Path  # shared by the run's benchmarks, and deleted after them
    postgres_url: str
    redis_url: str
    cleanup: ExitStack = field(default_factory=ExitStack)

    @cached_property
    def news(self) -> News:
        return News(self.size, self.end)

    @cached_property
    def site(self) -> Site:
        """The site that Django is set up on in this process. Nothing of it runs until `serve` or `start` is called."""
        return self.new_site()

    def new_site(self, *, embedded: bool = False, **variables: str) -> Site:
        """Another migrated, empty site, which is stopped when the benchmark ends."""
        folder = Path(tempfile.mkdtemp(prefix="site_", dir=self.folder))
        if not embedded:
            self._copy(self._template(), folder.name)
            self.cleanup.callback(self._execute, f'DROP DATABASE "{folder.name}" WITH (FORCE)')
            variables |= {"DATABASE_URL": self._url(folder.name), "REDIS_URL": self.redis_url}
        site = self.cleanup.enter_context(Site(folder, MANAGE, **variables))
        if embedded:
            site.run("migrate")
        return site

    def file(self, table: Table, size: Size | None = None) -> Path:
        """A CSV file for the import command of that name."""
        size = size or self.size
        path = self.folder / f"{table}-{size.articles}-{size.clicks}.csv"
        if not path.exists():
            getattr(News(size, self.end), table)().write_csv(path)
        return path

    def fill(self, *tables: Table) -> None:
        """Give `site` a database into which these were imported, in this order. A run imports each only once."""
        connections.close_all()
        self._copy(self._template(*tables), self.site.folder.name)

    def _template(self, *tables: Table) -> str:
        name = "_".join(["with", *tables])
        if not (self.folder / name / "ready").exists():
            self._copy(self._template(*tables[:-1]) if tables else "template1", name)
            site = Site(self.folder / name, DATABASE_URL=self._url(name), REDIS_URL=self.redis_url)
            site.run(*([f"import_{tables[-1]}", self.file(tables[-1])] if tables else ["migrate"]))
            self._execute("VACUUM ANALYZE", name)
            (site.folder / "ready").touch()
        return name

    def _copy(self, template: str, name: str) -> None:
        self._execute(f'DROP DATABASE IF EXISTS "{name}" WITH (FORCE)')
        self._execute(f'CREATE DATABASE "{name}" TEMPLATE "{template}" STRATEGY file_copy')

    def _url(self, database: str) -> str:
        return f"{self.postgres_url.rpartition('/')[0]}/{database}"

    def _execute(self, sql: str, database: str = "postgres") -> None:
        with psycopg.connect(self._url(database), autocommit=True) as connection:
            connection.execute(sql)


def timed(work: Callable[[], object], repeats: int = 1) -> float:
    """The median seconds that `work` takes."""
    spans = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        spans.append(time.perf_counter() - started)
    return statistics.median(spans)
