"""A run's paths as the pages, the command and the API show them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from portal.articles.models import Article
from portal.intake.bulk import among
from portal.mining.models import Run
from portal.navigation.models import SitePage, SiteTree
from portal.navigation.paths import KEPT, KEPT_OF_TOPIC, LEAST_VISITS
from portal.navigation.sections.keys import key_of
from portal.navigation.topics import topics_beside


@dataclass(frozen=True)
class Page:
    id: int
    url: str
    name: str  # its title, else its name in a site's tree, else its address


@dataclass(frozen=True)
class ShownPath:
    pages: list[Page]
    visits: int
    read_on: int


def paths_of(run: Run, topic: int | None = None, least: int = LEAST_VISITS, top: int = 0) -> "ShownPaths | None":
    """None for a topic that the run does not have. Another floor, or more than was stored, is counted afresh."""
    if least != LEAST_VISITS or top > (KEPT_OF_TOPIC if topic else KEPT):
        return _afresh(run, topic, least, max(top, KEPT))
    stored = run.path_results.filter(topic=topic).first()
    if not stored and not run.path_results.exists():
        from portal.navigation.counting import count_all  # noqa: PLC0415 (keeps SciPy out of web processes)

        counted = count_all(run)
        counted.store(run)
        stored = next((row for row in counted.paths if row.topic_id == topic), None)
    return ShownPaths(run, least, stored.data) if stored else None


def _afresh(run: Run, topic: int | None, least: int, most: int) -> "ShownPaths | None":
    from portal.navigation.counting import Log, count_paths  # noqa: PLC0415 (keeps SciPy out of web processes)

    if not topic:
        return ShownPaths(run, least, count_paths(Log(run), least, most))
    for shown in topics_beside(run, with_hidden=True):
        if shown.id == topic:
            articles = [support.article.pk for support in shown.articles]
            return ShownPaths(run, least, count_paths(Log(run), least, most, articles))
    return None


@dataclass(frozen=True)
class ShownPaths:
    """Whatever names a page that has since been withdrawn or deleted is left out."""

    run: Run
    least: int
    data: dict[str, Any]

    @property
    def totals(self) -> dict[str, int]:
        return self.data["totals"]

    def paths(self) -> list[ShownPath]:
        known = _pages(page for pages, _, _ in self.data["paths"] for page in pages)
        standing = (path for path in self.data["paths"] if known.keys() >= set(path[0]))
        return [ShownPath([known[page] for page in pages], *figures) for pages, *figures in standing]

    def traffic(self) -> list[dict[str, Any]]:
        return _rows(self.data["traffic"], "visits", "entered", "read_on", "turned_back")

    def read_next(self) -> list[dict[str, Any]]:
        return _rows(self.data["read_next"], "visits")

    def graph(self) -> list[tuple[Page, Page, int]]:
        known = _pages(page for edge in self.data["graph"] for page in edge[:2])
        return [(known[a], known[b], visits) for a, b, visits in self.data["graph"] if a in known and b in known]

    def reduction(self, kind: str) -> dict[str, list[str]]:
        """The URLs of the `plain` or the `decided` reduct, and of its core."""
        known = _pages(self.data[kind]["reduct"])
        return {part: [known[pk].url for pk in self.data[kind][part] if pk in known] for part in ("reduct", "core")}

    def landmarks(self, kind: str) -> list[dict[str, Any]]:
        return _rows(self.data[kind]["landmarks"], "journeys", "read_on", "core")

    def reduced_table(self, kind: str, top: int = KEPT) -> tuple[list[str], Iterator[list[Any]]]:
        """A header and rows: the commonest paths, with a column for each page of the reduct that one of them has."""
        paths = self.paths()[:top]
        used = {page.id: page.url for path in paths for page in path.pages}
        columns = [pk for pk in self.data[kind]["reduct"] if pk in used]

        def row(path: ShownPath) -> list[Any]:
            taken = {page.id for page in path.pages}
            decision = "all" if path.read_on == path.visits else "some" if path.read_on else "none"
            cells = [int(pk in taken) for pk in columns]
            return [" ".join(page.url for page in path.pages), path.visits, *cells, decision]

        return ["path", "visits", *(used[pk] for pk in columns), "read_on"], map(row, paths)

    def report(self, top: int) -> dict[str, Any]:
        """As `paths --json` prints it."""
        return {
            "as_of": self.run.as_of,
            "paths": [
                {"pages": [page.url for page in path.pages], "visits": path.visits, "read_on": path.read_on}
                for path in self.paths()[:top]
            ],
            **self.reduction("plain"),
            "decision": self.reduction("decided"),
            "graph": [{"source": a.url, "target": b.url, "visits": visits} for a, b, visits in self.graph()[:top]],
            "pages": [row | {"page": row["page"].url} for row in self.traffic()[:top]],
            "read_next": [row | {"page": row["page"].url} for row in self.read_next()[:top]],
            "totals": self.totals,
            "min_visits": self.least,
        }


def _rows(entries: list[list[int]], *names: str) -> list[dict[str, Any]]:
    known = _pages(entry[0] for entry in entries)
    return [{"page": known[pk], **dict(zip(names, rest, strict=True))} for pk, *rest in entries if pk in known]


def _pages(ids: Iterable[int]) -> dict[int, Page]:
    standing = Article.objects.filter(pk__in=among(list(set(ids)))).exclude(visibility=Article.Visibility.WITHDRAWN)
    rows = list(standing.values_list("pk", "url", "title"))
    bare = among([key_of(url) for _, url, title in rows if not title])
    names = dict(SitePage.objects.filter(tree__in=SiteTree.objects.all(), key__in=bare).values_list("key", "name"))
    return {pk: Page(pk, url, title or names.get(key_of(url)) or unquote(key_of(url))) for pk, url, title in rows}
