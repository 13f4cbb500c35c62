"""Join pages into one table of the links between them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from urllib.parse import unquote

import numpy as np
import polars as pl

from detection.arrays import Ints
from detection.hierarchy.pages import Link, Page
from detection.hierarchy.paging import first_pages
from detection.hierarchy.trees import NO_PARENT

HOME = 0
SCHEME = re.compile(r"^\w+://(?:www\.)?")
ENDING = re.compile(r"(?:/index)?\.html?(?=\?|$)|/(?=\?|$)")
TYPES = {str: pl.String, bool: pl.Boolean, int: pl.Int64, float: pl.Float64}


@dataclass(frozen=True)
class Site:
    """Pages are known by their place in `pages`, and the home page comes first."""

    pages: Sequence[Page]
    links: pl.DataFrame  # `source`, `target`, `under` and the other fields of `Link`, in reading order
    declared: Ints  # each page's parent according to breadcrumbs
    first_page: Ints  # of the paged list that a page continues, else the page itself


def join_pages(pages: Sequence[Page]) -> Site:
    exact = {page.url: number for number, page in enumerate(pages)}
    loose: dict[str, int] = {}
    for number, page in enumerate(pages):
        loose.setdefault(_loosely(page.url), number)
    for number, page in enumerate(pages):
        for alias in page.aliases:
            loose.setdefault(_loosely(alias), number)

    @cache
    def find(url: str) -> int:
        if url.startswith("file:"):
            url = url.partition("?")[0]  # a file is the same whatever is asked of it
        return exact.get(url, exact.get(url + "index.html", loose.get(_loosely(url), NO_PARENT))) if url else NO_PARENT

    rows = [link for page in pages for link in page.links]
    schema = {name: TYPES[kind] for name, kind in Link.__annotations__.items()}
    links = (
        pl.DataFrame(dict(zip(schema, zip(*rows, strict=True), strict=False)) or None, schema)
        .with_columns(
            source=np.repeat(np.arange(len(pages)), [len(page.links) for page in pages]),
            target=np.array([find(link.url) for link in rows], np.int64),
            under=np.array([find(link.listed_under) for link in rows], np.int64),
        )
        .drop("url", "listed_under")
        .filter(pl.col("target") != NO_PARENT, pl.col("target") != pl.col("source"))
    )
    first_page = first_pages(pages, links)
    trails = [[first_page[step] for step in map(find, page.trail) if step != NO_PARENT] for page in pages]
    return Site(pages, _fold(links, first_page), _declared(trails), first_page)


def _loosely(url: str) -> str:
    return ENDING.sub("", SCHEME.sub("", unquote(url)))


def _fold(links: pl.DataFrame, first_page: Ints) -> pl.DataFrame:
    """What any page of a paged list links to, its first page does."""
    return links.with_columns(
        source=first_page[links["source"].to_numpy()], target=first_page[links["target"].to_numpy()]
    ).filter(pl.col("source") != pl.col("target"))


def _declared(trails: list[list[int]]) -> Ints:
    """A page's own trail decides; a page without one takes its place from the trails that pass through it."""
    parents = np.full(len(trails), NO_PARENT)
    for trail in trails:
        parents[trail[1:]] = trail[:-1]
    for page, trail in enumerate(trails):
        if ancestors := [step for step in trail if step != page]:
            parents[page] = ancestors[-1]
    parents[parents == np.arange(len(trails))] = parents[HOME] = NO_PARENT
    return parents
