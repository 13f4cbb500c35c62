"""Forward paths, the access graph, and what readers do at each page."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import Flags, Ints, count_distinct, run_starts
from detection.paths.reducts import UNDECIDED
from detection.paths.visits import NONE, Steps


@dataclass(frozen=True)
class Paths:
    """The different forward paths, commonest first. Path k is `pages[bounds[k]:bounds[k + 1]]`."""

    pages: Ints
    bounds: Ints
    visits: Ints  # that contain the whole path as one of theirs
    read_on: Ints  # of those visits, how many went back and took another path

    def __len__(self) -> int:
        return len(self.visits)

    def __getitem__(self, path: int) -> list[int]:
        return self.pages[self.bounds[path] : self.bounds[path + 1]].tolist()

    def table(self, pages: int) -> csr_array:
        """The information system: a row for each path, with 1 in the column of each of its pages."""
        return csr_array((np.ones(len(self.pages), np.int64), self.pages, self.bounds), shape=(len(self), pages))

    def decisions(self) -> Ints:
        """Its decision column: 1 where every visit read on after the path, 0 where none did."""
        return np.select([self.read_on == self.visits, self.read_on == 0], [1, 0], UNDECIDED)


@dataclass(frozen=True)
class Traffic:
    """For each page, the number of visits that did this there."""

    visits: Ints
    entered: Ints
    read_on: Ints
    turned_back: Ints


def forward_paths(steps: Steps) -> Paths:
    """A path runs from the first page of a visit to a page from which the reader went no further.

    >>> from detection.paths.visits import Views, forward_steps
    >>> views = Views(np.arange(6.0), np.zeros(6, int), np.array([0, 1, 0, 2, 3, 2]), np.full(6, NONE))
    >>> paths = forward_paths(forward_steps(views))
    >>> paths[0], paths[1]
    ([0, 1], [0, 2, 3])
    """
    ends = np.flatnonzero(~_continued(steps))
    _, examples, taken = np.unique(_routes(steps)[ends], return_index=True, return_inverse=True)
    visit = steps.visits[ends]
    visits, followed = count_distinct(taken, visit, len(examples)), np.diff(visit, append=NONE) == 0
    read_on = count_distinct(taken[followed], visit[followed], len(examples))
    order = np.argsort(-visits, kind="stable")
    step = ends[examples[order]]
    bounds = np.append(0, np.cumsum(steps.depths[step] + 1))
    pages, place = np.empty(bounds[-1], np.int64), bounds[1:] - 1
    while len(step):
        pages[place] = steps.pages[step]
        further = steps.origins[step] != NONE
        step, place = steps.origins[step[further]], place[further] - 1
    return Paths(pages, bounds, visits[order], read_on[order])


def access_graph(steps: Steps, pages: int) -> csr_array:
    """The paper's weighted graph: how many visits stepped forward from the row's page to the column's."""
    moves = steps.origins != NONE
    edges, which = np.unique(steps.pages[steps.origins[moves]] * pages + steps.pages[moves], return_inverse=True)
    visits = count_distinct(which, steps.visits[moves], len(edges))
    return csr_array((visits, np.divmod(edges, pages)), shape=(pages, pages))


def page_traffic(steps: Steps, pages: int) -> Traffic:
    kinds = np.ones(len(steps.pages), bool), run_starts(steps.visits), _continued(steps), steps.turned_back
    return Traffic(*(count_distinct(steps.pages[kind], steps.visits[kind], pages) for kind in kinds))


def _continued(steps: Steps) -> Flags:
    return np.bincount(steps.origins + 1, minlength=len(steps.pages) + 1)[1:] > 0


def _routes(steps: Steps) -> Ints:
    """For each step, a number that stands for the pages from its visit's first to its own."""
    routes, span, used = np.zeros(len(steps.pages) + 1, np.int64), int(steps.pages.max(initial=0)) + 1, 1
    by_depth = np.argsort(steps.depths.astype(np.int16), kind="stable")
    for level in np.split(by_depth, np.cumsum(np.bincount(steps.depths))[:-1]):
        known, which = np.unique(routes[steps.origins[level]] * span + steps.pages[level], return_inverse=True)
        routes[level], used = used + which, used + len(known)
    return routes[:-1]
