"""Telling people from programs by what they do."""

import numpy as np

from detection.arrays import DAY, Flags, Ints, count_distinct, places, renumber
from detection.topics.audience import Audience
from detection.topics.inputs import NONE
from detection.topics.log import Log

TIRELESS = 300  # searches and clicks in a day
OBSESSIVE = 20  # clicks on one article in a day
OFFICE = 25  # readers of one topic behind one network, in one window


def robots_rows(log: Log, as_of: float) -> Flags:
    """The rows of each reader who, on any day, did more than a person does."""
    busy = np.flatnonzero(np.bincount(log.readers)[log.readers] > OBSESSIVE)
    readers, articles = log.readers[busy], log.articles[busy]
    days = ((as_of - log.times[busy]) // DAY).astype(np.int64)
    stints = readers * (days.max(initial=0) + 1) + days
    read, span = articles != NONE, articles.max(initial=0) + 1
    tireless, obsessed = _repeated(stints, TIRELESS), _repeated(stints[read] * span + articles[read], OBSESSIVE) // span
    return np.isin(log.readers, np.concatenate([tireless, obsessed]) // (days.max(initial=0) + 1))


def _repeated(keys: Ints, most: int) -> Ints:
    keys = np.sort(keys)
    return keys[most:][keys[most:] == keys[:-most]]


def cap_networks(audience: Audience, as_of: float, window: float) -> tuple[Audience, Ints]:
    """The audience with only so many readers from each network, and how many each group lost in the window.

    Up to an office's worth count in full. A larger crowd behind one network is a campus or a script, and only a campus
    has company: it counts for an office at most, and for no more than a quarter of the group's other readers.
    """
    log, groups = audience.log, audience.groups
    rows = _on_busy_networks(log.networks)
    if not len(rows):
        return audience, np.zeros(audience.size, np.int64)
    periods = (np.ceil((as_of - log.times) / window) - 1).astype(np.int64)
    cells, size = periods * audience.size + groups, (int(periods.max()) + 1) * audience.size
    networks = renumber(log.networks[rows])
    crowds = renumber(cells[rows] * (networks.max() + 1) + networks)
    large = (count_distinct(crowds, log.readers[rows], 0) > OFFICE)[crowds]
    if not large.any():
        return audience, np.zeros(audience.size, np.int64)
    rows, crowds = rows[large], crowds[large]
    kept: Flags = np.ones(len(log), bool)
    kept[rows] = False
    allowed = np.minimum(count_distinct(cells[kept], log.readers[kept], size) // 4, OFFICE)

    # Those who count are drawn evenly from the order of arrival, so that the topic's curve keeps its shape.
    _, first, member = np.unique(crowds * (log.readers.max() + 1) + log.readers[rows], True, True)
    order = np.lexsort((first, crowds[first]))
    turn = np.empty(len(first), np.int64)
    turn[order] = places(crowds[first][order])
    quota, crowd = allowed[cells[rows[first]]], np.bincount(crowds[first])[crowds[first]]
    counts = turn * quota % crowd < quota
    kept[rows] = counts[member]
    lost = np.bincount(cells[rows[first]][~counts], minlength=size)[: audience.size]
    return Audience(log.take(kept), groups[kept], audience.size), lost


def _on_busy_networks(networks: Ints) -> Ints:
    """At least the rows of every network that has more than an office's worth of rows."""
    known = np.flatnonzero(networks)
    bins = (networks[known] % (4 * len(known) + 1)).astype(np.int64)
    return known[np.bincount(bins)[bins] > OFFICE]
