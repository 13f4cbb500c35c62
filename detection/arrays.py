"""Array types, time units and the few counting steps that every method uses."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

MINUTE, HOUR, DAY, WEEK = 60, 3600, 86_400, 604_800


def distinct(keys: Ints) -> Ints:
    """The sorted values of `keys`, once each. On millions of keys a plain sort beats `np.unique` several times over."""
    keys = np.sort(keys)
    return keys[run_starts(keys)]


def run_starts(*columns: NDArray[np.generic]) -> Flags:
    """Which rows differ from the row before in any column."""
    starts = np.zeros(len(columns[0]), bool)
    starts[:1] = True
    for column in columns:
        starts[1:] |= column[1:] != column[:-1]
    return starts


def count_distinct(labels: Ints, members: Ints, size: int) -> Ints:
    """For each label under `size`, the number of different members seen with it.

    >>> count_distinct(np.array([0, 0, 0, 2]), np.array([7, 7, 8, 7]), 3).tolist()
    [2, 0, 1]
    """
    span = int(members.max(initial=0)) + 1
    return np.bincount(distinct(labels.astype(np.int64) * span + members) // span, minlength=size)


def places(sorted_labels: Ints) -> Ints:
    """Each row's place, from 0, among the rows with its label."""
    rows = np.arange(len(sorted_labels))
    return rows - np.maximum.accumulate(np.where(run_starts(sorted_labels), rows, 0))


def falling_keys(labels: Ints, merit: Floats | Ints) -> Ints:
    """Numbers that sort by label, then by falling merit in single precision."""
    bits = (0 - merit).astype(np.float32).view(np.int32).astype(np.int64)
    return (labels.astype(np.int64) << 32) + np.where(bits < 0, bits ^ 0x7FFFFFFF, bits)


def falling_within(labels: Ints, merit: Floats | Ints) -> Ints:
    """The order of rows by `falling_keys`. Ties keep their order."""
    return np.argsort(falling_keys(labels, merit), kind="stable")


def best_of_each(labels: Ints, merit: Floats | Ints) -> Ints:
    """For each label that occurs, its row of most merit."""
    order = falling_within(labels, merit)
    return order[run_starts(labels[order])]


def renumber(keys: Ints) -> Ints:
    """The same keys as numbers from 0, in their order."""
    return np.unique(keys, return_inverse=True)[1]


def positions(keys: Ints, known: Ints) -> Ints:
    """Each key's place in `known`, or -1."""
    if not len(known):
        return np.full(len(keys), -1)
    low, high = int(known.min()), int(known.max())
    if high - low < 8 * len(keys):  # a table is many times faster than bisection
        table = np.full(high - low + 3, -1)
        table[known - low + 1] = np.arange(len(known))
        return table.take(keys - low + 1, mode="clip")
    order = np.argsort(known)
    found = order.take(np.searchsorted(known[order], keys), mode="clip")
    return np.where(known[found] == keys, found, -1)


def ranked_members(labels: Ints, merit: Floats | Ints, size: int) -> list[Ints]:
    """For each label under `size`, its rows by falling merit. Ties keep their order; negative labels are left out."""
    order = falling_within(labels, merit)
    bounds = np.searchsorted(labels[order], np.arange(size + 1)).tolist()
    return [order[start:end] for start, end in pairwise(bounds)]
