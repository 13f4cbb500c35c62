"""Activity in the form that mining reads: in order of time, with small numbers for keys and one number a query."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import numpy as np

from detection.arrays import Flags, Floats, Ints, best_of_each, positions, renumber
from detection.text.analyser import normalise_query, tidy
from detection.topics.inputs import NONE, Activity, Options
from detection.topics.methods import lookback

_COLUMNS = ("times", "readers", "networks", "clicks", "articles", "queries", "fruitless")
_normal = lru_cache(maxsize=400_000)(normalise_query)


@dataclass(frozen=True)
class Log:
    times: Floats  # rising
    readers: Ints  # from 0
    networks: Ints  # opaque keys; 0 where no address was known
    clicks: Flags
    articles: Ints  # a row of the pass's articles; NONE for a search, and for a click on any other article
    queries: Ints  # an index into `spellings`, or NONE
    fruitless: Flags  # a search that is known to have found nothing
    spellings: tuple[str, ...]  # each query as it is most often typed, in the order of their normal forms
    whole_from: float  # before this time, each reader stands for `thinning`
    thinning: int

    def __len__(self) -> int:
        return len(self.times)

    def take(self, rows: Flags | Ints | slice) -> Self:
        if isinstance(rows, np.ndarray) and rows.dtype == bool:
            if rows.all():
                return self
            rows = np.flatnonzero(rows)
        return replace(self, **{name: getattr(self, name)[rows] for name in _COLUMNS})

    def since(self, time: float) -> Self:
        return self.take(slice(int(np.searchsorted(self.times, time)), None))


def read_log(activity: Activity, article_ids: Ints, options: Options) -> Log:
    """The rows of the window and its baseline, with articles as places in `article_ids`."""
    times, start, end = activity.times, options.as_of - lookback(options.window), options.as_of
    rows: Ints | slice
    if (times[1:] >= times[:-1]).all():
        rows = slice(*np.searchsorted(times, [start, end]))
    else:
        rows = np.flatnonzero((times >= start) & (times < end))
        rows = rows[np.argsort(times[rows])]
    clicked = activity.articles[rows]
    queries, spellings = _merge_spellings(activity, activity.queries[rows])
    log = Log(
        times=times[rows],
        readers=renumber(activity.readers[rows]),
        networks=activity.networks[rows],
        clicks=clicked != NONE,
        articles=positions(clicked, article_ids),
        queries=queries,
        fruitless=activity.results[rows] == 0,
        spellings=spellings,
        whole_from=end - options.window,
        thinning=activity.thinning,
    )
    return log.take(log.clicks | (log.queries != NONE))


def _merge_spellings(activity: Activity, typed: Ints) -> tuple[Ints, tuple[str, ...]]:
    uses = np.bincount(typed + 1, minlength=len(activity.spellings) + 1)[1:]
    used = np.array(sorted(np.flatnonzero(uses).tolist(), key=activity.spellings.__getitem__), np.int64)
    spellings = list(map(activity.spellings.__getitem__, used.tolist()))
    normals = list(map(_normal, spellings))
    ordered = sorted(filter(None, dict.fromkeys(normals)))  # a set would lose their order, which is nearly right
    numbers = dict(zip([*ordered, ""], [*range(len(ordered)), NONE], strict=True))
    query_of = np.full(len(uses) + 1, NONE)  # the spare last place answers for NONE
    query_of[used] = list(map(numbers.__getitem__, normals))
    best = best_of_each(query_of[used], uses[used])
    commonest = map(spellings.__getitem__, best[len(best) - len(ordered) :].tolist())
    return query_of[typed], tuple([n if s == n else tidy(s) for s, n in zip(commonest, ordered, strict=True)])
