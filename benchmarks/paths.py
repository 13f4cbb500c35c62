"""Page views to forward paths and a reduct, against a plain discernibility matrix."""

import csv
import resource
import time
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import combinations
from typing import TypeVar

import numpy as np

from benchmarks import DATA
from detection.arrays import DAY
from detection.paths.forward import forward_paths
from detection.paths.reducts import Reduction, reduce_table
from detection.paths.visits import NONE, Views, forward_steps

WALKS = DATA / "walks.csv"
PLAIN_SIZES = (2_000, 4_000, 8_000)  # page views; the plain version's memory passes 1 GiB soon after

Page = TypeVar("Page", bound=Hashable)


def read_walks(rows: Iterable[Mapping[str, str]]) -> Views:
    """Each row is a visit, in which `<` is a step back."""
    numbers: dict[str, int] = {}
    views = []
    for visit, row in enumerate(rows):
        trail: list[int] = []
        for name in row["path"].split(";"):
            trail = trail[:-1] if name == "<" else [*trail, numbers.setdefault(name, len(numbers))]
            views.append((visit, trail[-1]))
    readers, pages = np.array(views).T
    return Views(np.arange(len(pages), dtype=float), readers, pages, np.full(len(pages), NONE))


def simulated(count: int) -> Views:
    """Visits of four views on average over 50,000 pages of very uneven appeal. One step in six goes back."""
    rng = np.random.default_rng(0)
    readers, pages = np.cumsum(rng.random(count) < 0.25, dtype=np.int64), (50_000 ** rng.random(count)).astype(np.int64)
    back = np.flatnonzero(rng.random(count) < 1 / 6)
    pages[back] = pages[back - 2]
    times, order = rng.uniform(0, DAY, count)[readers] + np.arange(count) / count, rng.permutation(count)
    return Views(times[order], readers[order], pages[order], np.full(count, NONE))


def ours(views: Views) -> Reduction:
    return reduce_table(forward_paths(forward_steps(views)).table(views.pages.max() + 1))


def plain_paths(visit: Iterable[Page]) -> Iterator[tuple[Page, ...]]:
    path: list[Page] = []
    advancing = False
    for page in visit:
        if page not in path:
            path, advancing = [*path, page], True
        elif page != path[-1]:
            if advancing:
                yield tuple(path)
            path, advancing = path[: path.index(page) + 1], False
    if advancing:
        yield tuple(path)


def plain(views: Views) -> set[int]:
    """The textbook way: the pages that differ for every pair of paths, the core, a greedy cover, then pruning."""
    visits: dict[int, list[int]] = {}
    for view in np.argsort(views.times):
        visits.setdefault(int(views.readers[view]), []).append(int(views.pages[view]))
    rows = {frozenset(path) for visit in visits.values() for path in plain_paths(visit)}
    matrix = [one ^ other for one, other in combinations(rows, 2)]
    core = {page for entry in matrix if len(entry) == 1 for page in entry}
    reduct, left = set(core), [entry for entry in matrix if core.isdisjoint(entry)]
    beyond_core = left
    while left:
        ((page, _),) = Counter(page for entry in left for page in entry).most_common(1)
        reduct.add(page)
        left = [entry for entry in left if page not in entry]
    for page in reduct - core:
        if all(len(entry & reduct) > 1 for entry in beyond_core if page in entry):
            reduct.remove(page)
    return reduct


def main() -> None:
    views, started = simulated(1_000_000), time.process_time()
    found = ours(views)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"1,000,000 views, {found.rows:,} rows: {time.process_time() - started:.2f} s, {peak:.0f} MiB at the peak")

    with WALKS.open(encoding="utf-8") as file:
        walks = read_walks(csv.DictReader(file))
    found, pages = ours(walks), walks.pages.max() + 1
    print(f"walks.csv: {found.rows:,} rows, {pages:,} pages, reduct {len(found.reduct):,}, core {len(found.core):,}")

    for size in PLAIN_SIZES:
        views = Views(walks.times[:size], walks.readers[:size], walks.pages[:size], walks.referrers[:size])
        started = time.process_time()
        reduct = ours(views).reduct
        between = time.process_time()
        theirs = plain(views)
        ratio = (time.process_time() - between) / (between - started)
        print(f"{size:,} views: {ratio:,.0f} times faster; reducts of {len(reduct)} pages and, plain, {len(theirs)}")


if __name__ == "__main__":
    main()
