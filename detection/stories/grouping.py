"""The one grouping, for stories, topics and unmet demand."""

import numpy as np
from scipy.sparse import csr_array, csr_matrix
from sparse_dot_topn import sp_matmul_topn

from detection.arrays import Ints, run_starts
from detection.sparse import row_numbers, scale_rows, sum_by


def group(vectors: csr_array) -> Ints:
    """A label for each row, from 0."""
    labels = np.arange(vectors.shape[0])
    while vectors.nnz:
        sizes = np.bincount(labels)
        means = scale_rows(sum_by(labels, vectors), 1 / sizes)
        near = csr_array(sp_matmul_topn(csr_matrix(means), csr_matrix(means.T), 8, threshold=0.03))
        left, right = row_numbers(near), near.indices
        merit = near.data / (0.04 + 0.16 / np.sqrt(sizes[left] * sizes[right])) * (left != right)
        order = np.lexsort((right, -merit, left))
        best = order[run_starts(left[order])]
        best = best[merit[best] > 1]
        partner = np.arange(len(sizes))
        partner[left[best]] = right[best]
        own = np.arange(len(sizes))
        target = np.where(partner[partner[partner]] == partner, np.minimum(partner, partner[partner]), own)
        if (target == own).all():
            break
        labels = np.unique(target, return_inverse=True)[1][labels]
    return labels
