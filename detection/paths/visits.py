"""Cut page views into visits, and each visit into the tree of its steps forward."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from detection.arrays import MINUTE, Flags, Floats, Ints, distinct, places, run_starts

NONE = -1
PAUSE = 30 * MINUTE  # that ends a visit
LONGEST_VISIT = 1000  # views; a client that never pauses starts another visit, which bounds its paths


@dataclass(frozen=True)
class Views:
    """Views at the same time count in the order given. Pages are numbers from 0."""

    times: Floats
    readers: Ints
    pages: Ints
    referrers: Ints  # a page, or NONE


@dataclass(frozen=True)
class Steps:
    """Every arrival at a page that was no reload and no step back, in order within each visit."""

    visits: Ints  # numbered from 0
    pages: Ints
    origins: Ints  # the step from whose page this one was taken; NONE where a visit begins
    depths: Ints  # steps between the visit's first page and this one
    turned_back: Flags

    def within(self, kept: Flags) -> "Steps":
        """Only the visits that have a step among `kept`."""
        chosen = distinct(self.visits[kept])
        starts, ends = (np.searchsorted(self.visits, chosen + later) for later in (0, 1))
        visits = np.repeat(np.arange(len(chosen)), ends - starts)
        rows = starts[visits] + places(visits)
        origins = np.where(self.origins[rows] == NONE, NONE, self.origins[rows] - rows + np.arange(len(rows)))
        return Steps(visits, self.pages[rows], origins, self.depths[rows], self.turned_back[rows])


def forward_steps(views: Views) -> Steps:
    order = np.lexsort((views.times, views.readers))
    times, pages, referrers = views.times[order], views.pages[order], views.referrers[order]
    begins = run_starts(views.readers[order]) | (np.diff(times, prepend=times[:1]) > PAUSE)
    moved = begins | run_starts(pages)
    depths = places(np.cumsum(begins[moved])) % LONGEST_VISIT
    pages, referrers, visits = pages[moved], referrers[moved], np.cumsum(depths == 0) - 1
    origins = np.where(depths == 0, NONE, np.arange(len(pages)) - 1)
    forward, turned_back = np.ones(len(pages), bool), np.zeros(len(pages), bool)

    # Most visits only go forward, and are right as they stand.
    span = int(pages.max(initial=0)) + 1
    seen = np.sort(visits * span + pages)
    jumps = (referrers != NONE) & (referrers != pages[origins]) & (depths > 1)
    winding = np.flatnonzero(np.isin(visits, np.append(seen[~run_starts(seen)] // span, visits[jumps])))
    if len(winding):
        bounds = [*np.flatnonzero(depths[winding] == 0).tolist(), len(winding)]
        came_from, depths[winding], turns = _retrace(pages[winding].tolist(), referrers[winding].tolist(), bounds)
        origins[winding] = np.where(np.array(came_from) == NONE, NONE, winding[came_from])
        forward, turned_back[winding[turns]] = depths != NONE, True
    origins = np.where(origins == NONE, NONE, np.cumsum(forward)[origins] - 1)
    return Steps(visits[forward], pages[forward], origins[forward], depths[forward], turned_back[forward])


def _retrace(pages: list[int], referrers: list[int], bounds: list[int]) -> tuple[list[int], list[int], list[int]]:
    """Each view's origin and depth, both NONE for a step back, and the views at which the reader turned."""
    origins, depths, turns = [NONE] * len(pages), [NONE] * len(pages), []
    for start, end in pairwise(bounds):
        path, latest, here, depths[start] = [pages[start]], {pages[start]: start}, start, 0
        trail = [start]
        for view in range(start + 1, end):
            page, referrer = pages[view], referrers[view]
            if page in path:
                if trail[-1] == here:
                    turns.append(here)
                kept = path.index(page) + 1
                del path[kept:], trail[kept:]
                continue
            if referrer in latest and referrer != path[-1]:
                turns.append(here)
                trail = [trail[path.index(referrer)] if referrer in path else latest[referrer]]
                while trail[0] != start:
                    trail.insert(0, origins[trail[0]])
                path = [pages[step] for step in trail]
                if page in path:  # back again, in another tab
                    continue
            origins[view], depths[view] = trail[-1], len(trail)
            latest[page] = here = view
            path.append(page)
            trail.append(view)
    return origins, depths, turns
