"""Readers' steps from one article to another: within a visit, or by way of a query that leads to both."""

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import HOUR, MINUTE, distinct
from detection.sparse import row_numbers, scale_rows, strongest, tally
from detection.stories.evidence import Ties
from detection.topics.asking import Asking
from detection.topics.inputs import NONE
from detection.topics.log import Log

PAUSE = 30 * MINUTE  # that ends a visit
SPELL = 12 * HOUR  # articles read in the same spell are on the front page together, and so meet by chance
MOST_SPELLS = 32
MOST_RESULTS = 10  # of one query
MOST_TIES = 30  # of one article
QUERY_STEP = 1.0


def find_ties(log: Log, asking: Asking, as_of: float) -> Ties:
    size = asking.meant.shape[1]
    reads = np.flatnonzero(log.articles != NONE)
    by_reader = np.sort(log.readers[reads] << 32 | reads) & 0xFFFFFFFF
    readers, articles, times = log.readers[by_reader], log.articles[by_reader], log.times[by_reader]
    at = np.flatnonzero((readers[1:] == readers[:-1]) & (articles[1:] != articles[:-1]) & (np.diff(times) <= PAUSE))
    low, high = np.minimum(articles[at], articles[at + 1]), np.maximum(articles[at], articles[at + 1])
    span = readers.max(initial=0) + 1
    pairs = distinct((low * size + high) * span + readers[at]) // span  # going to and fro is one step
    visits = tally(pairs // size, pairs % size, (size, size))

    results = strongest(asking.meant, MOST_RESULTS)
    shared = results.T.tocsr() @ scale_rows(results, QUERY_STEP / np.maximum(results.sum(axis=1), 1))
    steps = _without_diagonal(visits + visits.T + shared)

    spell = max(SPELL, (as_of - times.min(initial=as_of)) / MOST_SPELLS)
    spells = np.minimum((as_of - times) // spell, MOST_SPELLS - 1).astype(np.int64)
    width = int(spells.max(initial=0)) + 1
    read = np.bincount(articles * width + spells, minlength=size * width).reshape(size, width)
    when = read * (steps.sum(axis=1) / np.maximum(read.sum(axis=1), 1))[:, None]
    return Ties(strongest(steps, MOST_TIES), when)


def _without_diagonal(matrix: csr_array) -> csr_array:
    rows = row_numbers(matrix)
    off = rows != matrix.indices
    return tally(rows[off], matrix.indices[off], matrix.shape, matrix.data[off])
