"""Recognise page 2, 3, … of a list, so that a section is one node however far back its front goes."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from detection.arrays import Ints
from detection.hierarchy.pages import Page

PAGE = r"(?:paged?|pagina|página|seite|strona|sida|side|страница)"
IN_URL = re.compile(rf"[?&/_.-](?:{PAGE}|pg|offset|start)[=/_-]?(\d{{1,6}})(?=[/&.]|$)", re.IGNORECASE)
IN_TITLE = re.compile(rf"\b{PAGE} (\d{{1,6}})(?: ?(?:of|/|von|de|sur) ?\d+)?|第 ?(\d{{1,6}}) ?[页頁]|\((\d{{1,3}})\)$")
PAGER = r"(?i)^\W*(?:\d{1,4}|(?:next|older|newer|earlier|prev|previous|more|page|下一页|上一页)\b.{0,20})?\W*$"
FILLER = re.compile(r"index\.html?|\.html?|\W")


def first_pages(pages: Sequence[Page], links: pl.DataFrame) -> Ints:
    """Pages of one list are joined by a pager's links, and differ only by a page number in name or address."""
    numbers, names, addresses = zip(*map(_unpaged, pages), strict=True)
    pagers = links.filter((pl.col("step") != 0) | pl.col("anchor").str.contains(PAGER))
    pairs = [
        (source, target)
        for source, target in pagers.select("source", "target").unique().iter_rows()
        if (addresses[source] == addresses[target] and numbers[source] != numbers[target])
        or (names[source] and names[source] == names[target])
    ]
    ends = np.array(pairs, np.int64).reshape(-1, 2).T
    _, lists = connected_components(coo_array((np.ones(len(pairs)), tuple(ends)), shape=(len(pages),) * 2))
    cited = np.bincount(links["target"].to_numpy(), minlength=len(pages))
    order = np.lexsort((-cited, numbers, np.arange(len(pages)) > 0, lists))
    return order[np.searchsorted(lists[order], lists)]


def _unpaged(page: Page) -> tuple[int, str, str]:
    name = f"{page.heading}\n{page.title}".casefold()
    marks = [*IN_URL.findall(page.url), *map("".join, IN_TITLE.findall(name))]
    bare = "".join(IN_TITLE.sub("", part) for part in name.splitlines())
    return int(marks[0]) if marks else 1, FILLER.sub("", bare), FILLER.sub("", IN_URL.sub("", page.url))
