"""Who read each of several topics, when, and by which queries."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from detection.arrays import Floats, Ints, count_distinct, distinct, ranked_members
from detection.topics.inputs import NONE
from detection.topics.log import Log
from detection.topics.results import Query

MOST_QUERIES = 20


@dataclass(frozen=True)
class Audience:
    """Rows of a log, in order of time, each counted toward one of `size` groups."""

    log: Log
    groups: Ints
    size: int

    @classmethod
    def of(cls, log: Log, groups: Ints, size: int) -> "Audience":
        """Leaves out the rows whose group is NONE."""
        counted = groups != NONE
        return cls(log.take(counted), groups[counted], size)

    def since(self, time: float) -> "Audience":
        log = self.log.since(time)
        return Audience(log, self.groups[len(self.log) - len(log) :], self.size)

    def only(self, chosen: Ints) -> "Audience":
        """The chosen groups, numbered in that order."""
        numbers = np.full(self.size, NONE)
        numbers[chosen] = np.arange(len(chosen))
        return Audience.of(self.log, numbers[self.groups], len(chosen))

    def readers(self) -> Ints:
        return count_distinct(self.groups, self.log.readers, self.size)

    def series(self, edges: Floats) -> Ints:
        """Distinct readers: one row a group, one column a step."""
        log = self.log
        bounds, whole = np.searchsorted(log.times, edges), int(np.searchsorted(log.times, log.whole_from))
        counts = np.zeros((self.size, len(edges) - 1), np.int64)
        for step, (start, end) in enumerate(pairwise(bounds.tolist())):
            cut = min(max(whole, start), end) if log.thinning > 1 else start
            for rows, each in ((slice(start, cut), log.thinning), (slice(cut, end), 1)):
                if rows.stop > rows.start:
                    counts[:, step] += each * count_distinct(self.groups[rows], log.readers[rows], self.size)
        return counts

    def queries(self) -> list[tuple[Query, ...]]:
        """Each group's commonest queries."""
        asked, span = self.log.queries != NONE, max(len(self.log.spellings), 1)
        keys = self.groups[asked] * span + self.log.queries[asked]
        pairs = distinct(keys)
        readers = count_distinct(np.searchsorted(pairs, keys), self.log.readers[asked], len(pairs))
        return [
            tuple(Query(self.log.spellings[pairs[n] % span], int(readers[n])) for n in best[:MOST_QUERIES])
            for best in ranked_members(pairs // span, readers, self.size)
        ]
