"""Permanent ids: which of today's groups of articles continues which earlier one. Light to import."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

CONTINUES = 0.5  # of the smaller side's articles


@dataclass(frozen=True)
class Matching:
    inherited: tuple[int | None, ...]  # for each current group, the id that it keeps; None for a new one
    merged: Mapping[int, int]  # an earlier id that ends -> the position of the current group that took it in


def match(previous: Mapping[int, Collection[int]], current: Sequence[Collection[int]]) -> Matching:
    """Pass earlier ids on by the articles that groups share. Lower ids are taken to be older.

    Where a group splits, the part with most of its articles keeps the id. Where groups merge, the one that brings
    most articles gives its id, and the others end. An id that matches nothing is in neither result, and may come back.

    >>> match({7: [1, 2, 3], 8: [4], 9: [5]}, [[6], [1, 2, 3, 4]])
    Matching(inherited=(None, 7), merged={8: 1})
    """
    holders = defaultdict(list)
    for earlier, articles in previous.items():
        for article in articles:
            holders[article].append(earlier)
    shared = Counter(
        (earlier, group)
        for group, articles in enumerate(current)
        for article in articles
        for earlier in holders.get(article, ())
    )
    pairs = sorted(shared, key=lambda pair: (-shared[pair], pair))

    inherited: list[int | None] = [None] * len(current)
    kept = set()
    for earlier, group in pairs:
        smaller = min(len(previous[earlier]), len(current[group]))
        if inherited[group] is None and earlier not in kept and shared[earlier, group] >= CONTINUES * smaller:
            inherited[group] = earlier
            kept.add(earlier)
    merged = {
        earlier: group
        for earlier, group in pairs
        if earlier not in kept and shared[earlier, group] > CONTINUES * len(previous[earlier])
    }
    return Matching(tuple(inherited), merged)
