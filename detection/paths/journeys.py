"""All that is reported about the visits to a site, or to some of its pages."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import Flags, Ints, count_distinct, distinct
from detection.paths.forward import Paths, access_graph, forward_paths, page_traffic
from detection.paths.reducts import reduce_table
from detection.paths.visits import NONE, Steps

LANDMARKS = 10


class Path(NamedTuple):
    pages: list[int]
    visits: int
    read_on: int  # visits that went back from its end and took another path


class PageVisits(NamedTuple):
    page: int
    visits: int
    entered: int
    read_on: int
    turned_back: int


class Landmark(NamedTuple):
    """A page of a reduct. A journey is one visit's taking of one path."""

    page: int
    journeys: int
    read_on: int
    core: bool


@dataclass(frozen=True)
class Reduced:
    reduct: list[int]
    core: list[int]
    landmarks: list[Landmark]  # the few that say most


@dataclass(frozen=True)
class Journeys:
    """Lists are best first, and hold nothing that too few visits did. Totals and reducts cover every visit."""

    totals: dict[str, int]
    paths: list[Path]
    traffic: list[PageVisits]
    graph: list[tuple[int, int, int]]  # from, to, visits
    read_next: list[tuple[int, int]]  # page, visits
    plain: Reduced  # tells paths apart
    decided: Reduced  # tells whether the visit read on after a path


def describe(steps: Steps, least: int, most: int, focus: Ints | None = None) -> Journeys:
    """List up to `most` of each thing that `least` visits did. With `focus`, only paths through those pages count.

    Single pages crowd out longer paths, so `most` of each are kept.
    """
    if focus is not None:
        steps = steps.within(np.isin(steps.pages, focus))
    names, numbers = np.unique(steps.pages, return_inverse=True)
    steps, count = replace(steps, pages=numbers), len(names)
    inside = np.ones(count, bool) if focus is None else np.isin(names, focus)
    paths = forward_paths(steps)
    table = paths.table(count)
    through = table @ inside > 0

    longer, common = np.diff(paths.bounds) > 1, through & (paths.visits >= least)
    listed = np.sort(np.concatenate([np.flatnonzero(common & kind)[:most] for kind in (longer, ~longer)]))
    traffic = page_traffic(steps, count)
    figures = np.column_stack([names, traffic.visits, traffic.entered, traffic.read_on, traffic.turned_back])
    graph = access_graph(steps, count).tocoo()
    edges = np.column_stack([names[graph.row], names[graph.col], graph.data])
    touching = inside[graph.row] | inside[graph.col]
    onward = (steps.origins != NONE) & inside[steps.pages[steps.origins]]
    followers = count_distinct(steps.pages[onward], steps.visits[onward], count)
    return Journeys(
        totals={
            "visits": len(distinct(steps.visits)),
            "read_on": len(distinct(steps.visits[onward])),
            "turned_back": len(distinct(steps.visits[steps.turned_back & inside[steps.pages]])),
            "paths": int(through.sum()),
            "common_paths": int(common.sum()),
            "pages": len(distinct(table[through].indices)),
            "journeys": int(paths.visits[through].sum()),
            "journeys_read_on": int(paths.read_on[through].sum()),
        },
        paths=[Path(names[paths[k]].tolist(), int(paths.visits[k]), int(paths.read_on[k])) for k in listed],
        traffic=[PageVisits(*row) for row in figures[_leading(traffic.visits * inside, least, most)].tolist()],
        graph=list(map(tuple, edges[_leading(graph.data * touching, least, most)].tolist())),
        read_next=[(int(names[page]), int(followers[page])) for page in _leading(followers, least, most)],
        plain=_reduce(paths, table, through, names, least, decided=False),
        decided=_reduce(paths, table, through, names, least, decided=True),
    )


def _leading(visits: Ints, least: int, most: int) -> Ints:
    enough = np.flatnonzero(visits >= least)
    return enough[np.argsort(-visits[enough], kind="stable")[:most]]


def _reduce(paths: Paths, table: csr_array, rows: Flags, names: Ints, least: int, *, decided: bool) -> Reduced:
    """Landmarks split the journeys most evenly or, with the decision, stray furthest from its usual rate."""
    found = reduce_table(table[rows], paths.decisions()[rows] if decided else None)
    visits, read_on = paths.visits * rows, paths.read_on * rows
    journeys, continued, total = table.T @ visits, table.T @ read_on, max(visits.sum(), 1)
    if decided:
        merit = np.abs(continued - journeys * read_on.sum() / total) / np.sqrt(np.maximum(journeys, 1))
    else:
        merit = np.minimum(journeys, total - journeys)
    reduct = found.reduct[np.argsort(-merit[found.reduct], kind="stable")]
    core = np.isin(np.arange(len(names)), found.core)
    landmarks = [
        Landmark(int(names[page]), int(journeys[page]), int(continued[page]), bool(core[page]))
        for page in reduct[journeys[reduct] >= least][:LANDMARKS]
    ]
    return Reduced(names[reduct].tolist(), names[reduct[core[reduct]]].tolist(), landmarks)
