"""A reduct and the core of an information system, in time close to the number of its non-zero cells.

Comparing every pair of rows, as a discernibility matrix does, is quadratic. Here each cell has a random 64-bit
code and each row the XOR of its cells' codes, so dropping a column is one XOR in each row that uses it, and two rows
have become alike when their codes are equal. Among a million rows, the chance of any false match is under 1 in 10⁶.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array, csr_array

from detection.arrays import Ints, count_distinct, run_starts

UNDECIDED = -1


@dataclass(frozen=True)
class Reduction:
    reduct: Ints  # columns that tell apart all that the table does, none of them spare
    core: Ints  # columns that are in every reduct
    rows: int  # that differ


def reduce_table(table: csr_array, decisions: Ints | None = None) -> Reduction:
    """`table` holds whole numbers from 0, and so does `decisions` where it is given.

    With decisions, a reduct keeps the positive region: rows need telling apart only where their decisions differ.
    A row whose decision is UNDECIDED, or that equals a row with another, lies outside that region.
    The most used columns are the last to be dropped.

    >>> reduce_table(csr_array([[1, 1, 0], [1, 0, 1], [1, 0, 0]])).reduct.tolist()
    [1, 2]
    """
    cells = csc_array(table)
    cells.eliminate_zeros()
    used = np.diff(cells.indptr)
    columns, rows = np.repeat(np.arange(len(used)), used), cells.indices
    values = int(cells.data.max(initial=1))
    codes = np.random.default_rng(0).integers(-(2**63), 2**63, (len(used), values))[columns, cells.data - 1]
    signatures = np.zeros(table.shape[0], np.int64)
    np.bitwise_xor.at(signatures, rows, codes)
    known, classes = np.unique(signatures, return_inverse=True)
    labels = np.arange(len(known)) if decisions is None else _agreed(classes, decisions, len(known))

    without, cell_labels = signatures[rows] ^ codes, labels[classes[rows]]
    order = np.argsort(without)
    without, sorted_labels, sorted_columns = without[order], cell_labels[order], columns[order]
    twins = np.searchsorted(known, without) % max(len(known), 1)
    needed = np.zeros(len(used), bool)
    needed[sorted_columns[(known[twins] == without) & (labels[twins] != sorted_labels)]] = True
    if values > 1:  # two rows may also differ by two non-zero values of one column
        order = np.lexsort((without, sorted_columns))
        clash = ~run_starts(without[order], sorted_columns[order]) & run_starts(sorted_labels[order])
        needed[sorted_columns[order][clash]] = True
    core = np.flatnonzero(needed)

    label_of = dict(zip(known.tolist(), labels.tolist(), strict=True))
    spare = np.flatnonzero(~needed & (used > 0))
    for column in spare[np.argsort(used[spare], kind="stable")].tolist():
        span = slice(cells.indptr[column], cells.indptr[column + 1])
        shorter = signatures[rows[span]] ^ codes[span]
        merged: dict[int, int] = {}
        for signature, label in zip(shorter.tolist(), cell_labels[span].tolist(), strict=True):
            if merged.setdefault(signature, label_of.get(signature, label)) != label:
                needed[column] = True
                break
        else:
            signatures[rows[span]] = shorter
            label_of.update(merged)
    return Reduction(np.flatnonzero(needed), core, len(known))


def _agreed(classes: Ints, decisions: Ints, size: int) -> Ints:
    labels = np.empty(size, np.int64)
    labels[classes] = decisions
    return np.where(count_distinct(classes, decisions + 1, size) == 1, labels, UNDECIDED)
