"""Steps on sparse matrices that grouping and propagation share."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, csr_matrix
from sparse_dot_topn import sp_matmul_topn

from detection.arrays import Floats, Ints, falling_keys, places, renumber, run_starts

_PAIRS_AT_ONCE, _ROWS_SPREAD = 100_000, 8
_MOST_PRODUCTS = 10_000_000


def tally(rows: Ints, columns: Ints, shape: tuple[int, int], weights: Floats | None = None) -> csr_array:
    """The summed weight, or the count, of each (row, column) pair."""
    values = np.ones(len(rows)) if weights is None else weights
    return csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def sum_by(labels: Ints, matrix: csr_array, size: int | None = None) -> csr_array:
    """Row k is the sum of the rows of `matrix` labelled k."""
    size = int(labels.max(initial=-1)) + 1 if size is None else size
    return tally(labels, np.arange(len(labels)), (size, len(labels))) @ matrix


def row_numbers(matrix: csr_array) -> Ints:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def with_values(matrix: csr_array, values: Floats) -> csr_array:
    """A copy of `matrix` that holds other values, without those that are zero."""
    changed = csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape, copy=True)
    changed.eliminate_zeros()
    return changed


def scale_rows(matrix: csr_array, factors: Floats) -> csr_array:
    return with_values(matrix, matrix.data * np.repeat(factors, np.diff(matrix.indptr)))


def own_columns(matrix: csr_array, labels: Ints) -> csr_array:
    """The rows of each label get columns of their own, so that rows with different labels share none."""
    columns = renumber(labels[row_numbers(matrix)] * matrix.shape[1] + matrix.indices).astype(np.int32)
    return csr_array((matrix.data, columns, matrix.indptr), shape=(len(labels), int(columns.max(initial=0)) + 1))


def row_lengths(matrix: csr_array) -> Floats:
    return np.sqrt(np.bincount(row_numbers(matrix), matrix.data**2, matrix.shape[0]))


def unit_rows(matrix: csr_array) -> csr_array:
    """Rows of length 1, so that their products are cosines. Empty rows stay empty."""
    return scale_rows(matrix, 1 / np.maximum(row_lengths(matrix), 1e-12))


def row_shares(matrix: csr_array) -> csr_array:
    """Rows that sum to 1. Empty rows stay empty."""
    return scale_rows(matrix, 1 / np.maximum(matrix.sum(axis=1), 1e-12))


def pair_products(left: csr_array, right: csr_array, rows: Ints, others: Ints) -> Floats:
    """The dot product of `left[rows[n]]` and `right[others[n]]`. The work follows the length of `left`'s rows.

    A few rows of `right` at a time are spread over a dense table, in which a look-up is one step and no bisection.
    """
    right.sum_duplicates()
    width, order = right.shape[1], np.argsort(others)
    spots = row_numbers(right) % _ROWS_SPREAD * width + right.indices
    table, products = np.zeros(_ROWS_SPREAD * width), np.zeros(len(rows))
    for start in range(0, len(rows), _PAIRS_AT_ONCE):
        pairs = order[start : start + _PAIRS_AT_ONCE]
        chosen, (block, place) = left[rows[pairs]].astype(float, copy=False), np.divmod(others[pairs], _ROWS_SPREAD)
        wanted = np.repeat(place * width, np.diff(chosen.indptr)) + chosen.indices
        firsts = np.flatnonzero(run_starts(block))
        asking = pairwise([*chosen.indptr[firsts].tolist(), chosen.nnz])
        held = right.indptr.take((block[firsts, None] + [0, 1]) * _ROWS_SPREAD, mode="clip").tolist()
        for (first, last), (low, high) in zip(asking, held, strict=True):
            table[spots[low:high]] = right.data[low:high]
            chosen.data[first:last] *= table.take(wanted[first:last])
            table[spots[low:high]] = 0
        products[pairs] = chosen @ np.ones(width)
    return products


def dense_products(left: NDArray[np.floating], right: NDArray[np.floating], rows: Ints, others: Ints) -> Floats:
    """The same for dense rows."""
    spans = [slice(start, start + 4096) for start in range(0, len(rows), 4096)]
    return np.concatenate([np.zeros(0), *(np.vecdot(left[rows[span]], right[others[span]]) for span in spans)])


def values_at(matrix: csr_array, rows: Ints, columns: Ints) -> Floats:
    return matrix[rows, columns] if len(rows) else np.zeros(0)


def strongest(matrix: csr_array, most: int) -> csr_array:
    """Only the `most` largest values of each row. Of equal ones, the first."""
    lengths = np.diff(matrix.indptr)
    keys = falling_keys(row_numbers(matrix), matrix.data)
    crowded = np.flatnonzero(lengths > most)
    least = np.full(len(lengths), np.iinfo(np.int64).max)
    least[crowded] = np.sort(keys)[matrix.indptr[crowded] + most - 1]
    bars = np.repeat(least, lengths)
    kept, tied = keys < bars, np.flatnonzero(keys == bars)
    room = most - np.diff(np.append(0, np.cumsum(kept))[matrix.indptr])
    rows = np.searchsorted(matrix.indptr, tied, "right") - 1
    kept[tied] = places(rows) < room[rows]
    return with_values(matrix, matrix.data * kept)


def nearest(left: csr_array, right: csr_array, most: int) -> tuple[Ints, Ints]:
    """Pairs of a row of `left` and each of the `most` rows of `right` that have the largest product with it.

    The work is bounded: on large input the commonest columns, which cost most and tell least, are left out.
    """
    costs = np.bincount(left.indices, minlength=left.shape[1]) * np.bincount(right.indices, minlength=left.shape[1])
    rising = np.sort(costs)
    dearest = rising[np.cumsum(rising) <= _MOST_PRODUCTS].max(initial=0)
    left = with_values(left, left.data * (costs <= dearest)[left.indices])
    if not (left.nnz and right.nnz):
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    found = sp_matmul_topn(csr_matrix(left), csr_matrix(right.T), most, threshold=0)
    return row_numbers(found), found.indices.astype(np.int64)
