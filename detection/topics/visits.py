"""Readers' steps from one article to another within a visit."""

import numpy as np

from detection.arrays import HOUR, distinct
from detection.paths.visits import PAUSE
from detection.sparse import strongest, tally, with_values
from detection.stories.evidence import Visits
from detection.topics.inputs import NONE
from detection.topics.log import Log

SPELL = 12 * HOUR  # articles read in the same spell are on the front page together, and so meet by chance
MOST_SPELLS = 32
MOST_TIES = 30  # of one article
REACH = 2  # a step may pass over one other article


def find_visits(log: Log, size: int, as_of: float) -> Visits | None:
    """Many readers on one pair of articles count for little more than a few: that is what a "next" button looks like.

    It is steps between many different articles of two groups that show them to be one story.
    """
    reads = np.flatnonzero(log.articles != NONE)
    by_reader = np.sort(log.readers[reads] << 32 | reads) & 0xFFFFFFFF
    readers, articles, times = log.readers[by_reader], log.articles[by_reader], log.times[by_reader]
    span, keys = readers.max(initial=0) + 1, []
    for lag in range(1, REACH + 1):
        onward = (readers[lag:] == readers[:-lag]) & (times[lag:] - times[:-lag] <= PAUSE)
        at = np.flatnonzero(onward & (articles[lag:] != articles[:-lag]))
        low, high = np.minimum(articles[at], articles[at + lag]), np.maximum(articles[at], articles[at + lag])
        keys.append((low * size + high) * span + readers[at])
    pairs = distinct(np.concatenate(keys)) // span  # going to and fro is one step
    if not len(pairs):
        return None
    steps = tally(pairs // size, pairs % size, (size, size))
    steps = with_values(steps, np.log2(1 + steps.data))
    steps += steps.T

    spell = max(SPELL, (as_of - times.min()) / MOST_SPELLS)
    spells = np.minimum((as_of - times) // spell, MOST_SPELLS - 1).astype(np.int64)
    width = int(spells.max()) + 1
    read = np.bincount(articles * width + spells, minlength=size * width).reshape(size, width)
    when = read * (steps.sum(axis=1) / np.maximum(read.sum(axis=1), 1))[:, None]
    return Visits(strongest(steps, MOST_TIES), when)
