"""What a benchmark is handed."""

import shutil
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

# Most of the time of `import_articles` goes to finding names, which the made-up articles lack. `tenfold` times it.
_STORE_ARTICLES = """
    import polars as pl
    from portal.intake.bare import add_articles
    from portal.intake.bulk import insert, writing
    for rows in pl.read_csv("{}", try_parse_dates=True).iter_slices(100_000):
        sources = {{name: Source.objects.get_or_create(name=name)[0].pk for name in rows["source"].unique().sort()}}
        keywords = '["' + pl.col("keywords").str.replace_all(", ", '", "') + '"]'
        rows = rows.with_columns(keywords=keywords, source_id=pl.col("source").replace_strict(sources)).drop("source")
        with writing():
            ids = add_articles(rows)
            insert(ArticleUrl, rows.select(key=pl.col("url").str.strip_prefix("https://"), article_id=ids))
"""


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
        """Give `site` a database that holds these. A run loads each only once."""
        connections.close_all()
        self._copy(self._template(*tables), self.site.folder.name)

    def share(self, *tables: Table) -> None:
        """Let later benchmarks `fill` from the database of `site`, which holds just these."""
        connections.close_all()
        self._copy(self.site.folder.name, name := "_".join(["with", *tables]))
        self._finish(name)

    def index(self) -> None:
        """Give `site`, once filled with articles, their search index. A run builds it only once."""
        built = self._site_of(self._template("articles"))
        built.run("update_index")
        shutil.copytree(built.data / "search", self.site.data / "search")

    def _template(self, *tables: Table) -> str:
        name = "_".join(["with", *tables])
        if not (self.folder / name / "ready").exists():
            self._copy(self._template(*tables[:-1]) if tables else "template1", name)
            site = self._site_of(name)
            if not tables:
                site.run("migrate")
            elif tables[-1] == "articles":
                site.shell(_STORE_ARTICLES.format(self.file("articles")))
            else:
                site.run(f"import_{tables[-1]}", self.file(tables[-1]))
            self._finish(name)
        return name

    def _site_of(self, template: str) -> Site:
        return Site(self.folder / template, DATABASE_URL=self._url(template), REDIS_URL=self.redis_url)

    def _finish(self, template: str) -> None:
        self._execute("VACUUM ANALYZE", template)
        (self._site_of(template).folder / "ready").touch()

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
