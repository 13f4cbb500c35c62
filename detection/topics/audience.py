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
        bounds = np.searchsorted(self.log.times, edges)
        steps = [slice(start, end) for start, end in pairwise(bounds)]
        counts = [count_distinct(self.groups[step], self.log.readers[step], self.size) for step in steps]
        return np.array(counts, np.int64).reshape(len(steps), self.size).T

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
