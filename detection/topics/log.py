"""Activity in the form that mining reads: in order of time, with small numbers for keys and one number a query."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from detection.arrays import Flags, Floats, Ints, run_starts
from detection.text.analyser import normalise_query, tidy
from detection.topics.inputs import NONE, Activity


@dataclass(frozen=True)
class Log:
    times: Floats  # rising
    readers: Ints  # from 0
    networks: Ints  # from 0; NONE where no address was known
    articles: Ints  # a row of the pass's articles, or NONE for a search
    queries: Ints  # an index into `spellings`, or NONE
    results: Ints
    spellings: tuple[str, ...]  # each query as it is most often typed, in the order of their normal forms

    def __len__(self) -> int:
        return len(self.times)

    def take(self, rows: Flags | Ints | slice) -> Self:
        columns = ("times", "readers", "networks", "articles", "queries", "results")
        return replace(self, **{name: getattr(self, name)[rows] for name in columns})

    def since(self, time: float) -> Self:
        return self.take(slice(int(np.searchsorted(self.times, time)), None))

    @cached_property
    def clicks(self) -> Flags:
        return self.articles != NONE


def read_log(activity: Activity, article_ids: Ints, start: float, end: float) -> Log:
    """The rows of [start, end), without clicks on articles that are not among the sorted `article_ids`."""
    known = (activity.articles == NONE) | np.isin(activity.articles, article_ids)
    rows = np.flatnonzero(known & (activity.times >= start) & (activity.times < end))
    rows = rows[np.argsort(activity.times[rows], kind="stable")]
    clicked, networks = activity.articles[rows], activity.networks[rows]
    queries, spellings = _merge_spellings(activity, activity.queries[rows])
    log = Log(
        times=activity.times[rows],
        readers=_renumber(activity.readers[rows]),
        networks=np.where(networks == 0, NONE, _renumber(networks)),
        articles=np.where(clicked == NONE, NONE, np.searchsorted(article_ids, clicked)),
        queries=queries,
        results=activity.results[rows],
        spellings=spellings,
    )
    return log.take(log.clicks | (log.queries != NONE))


def _renumber(keys: Ints) -> Ints:
    return np.unique(keys, return_inverse=True)[1]


def _merge_spellings(activity: Activity, typed: Ints) -> tuple[Ints, tuple[str, ...]]:
    uses = np.bincount(typed[typed != NONE], minlength=len(activity.spellings))
    used = sorted(
        (normal, -count, activity.spellings[number], number)
        for number, count in enumerate(uses.tolist())
        if count and (normal := normalise_query(activity.spellings[number]))
    )
    commonest = run_starts(np.array([entry[0] for entry in used], object))
    query_of = np.full(len(uses) + 1, NONE)  # the spare last place answers for NONE
    query_of[[entry[3] for entry in used]] = np.cumsum(commonest) - 1
    return query_of[typed], tuple(tidy(used[n][2]) for n in np.flatnonzero(commonest))
