"""Steps on sparse matrices that grouping and propagation share."""

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import Floats, Ints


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


def row_lengths(matrix: csr_array) -> Floats:
    return np.sqrt(np.bincount(row_numbers(matrix), matrix.data**2, matrix.shape[0]))


def unit_rows(matrix: csr_array) -> csr_array:
    """Rows of length 1, so that their products are cosines. Empty rows stay empty."""
    return scale_rows(matrix, 1 / np.maximum(row_lengths(matrix), 1e-12))


def row_shares(matrix: csr_array) -> csr_array:
    """Rows that sum to 1. Empty rows stay empty."""
    return scale_rows(matrix, 1 / np.maximum(matrix.sum(axis=1), 1e-12))
