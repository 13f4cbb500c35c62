"""TF*PDF (Khoo and Ishizuka 2001): what many sources say in many of their documents weighs most."""

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import Floats, Ints
from detection.sparse import row_numbers, sum_by, unit_rows

DAMPING = 30.0  # documents; a source with this many has half its say


def tf_pdf(counts: csr_array, sources: Ints, damping: float = DAMPING) -> Floats:
    """The weight of each column of `counts`, whose rows are documents from `sources`, numbered from 0.

    W(j) = Σ over sources c of F(j,c) / √(Σₖ F(k,c)²) · exp(n(j,c) / (N(c) + k)) · N(c) / (N(c) + k), where F counts j
    in c, n counts c's documents with j, and N all its documents. The damping k is ours: without it a blog's only post
    is all that its source says, and outweighs a wire's lead.

    >>> counts = csr_array([[2, 1, 0], [1, 0, 1], [1, 1, 0], [0, 1, 0]])
    >>> tf_pdf(counts, np.array([0, 0, 1, 1]), damping=0).round(6).tolist()
    [3.196109, 2.928413, 0.497108]
    """
    frequencies = unit_rows(sum_by(sources, counts))
    holding = sum_by(sources, counts.sign())
    frequencies.sort_indices()
    holding.sort_indices()
    documents = np.bincount(sources)[row_numbers(holding)]
    weights = frequencies.data * np.exp(holding.data / (documents + damping)) * documents / (documents + damping)
    return np.bincount(holding.indices, weights, counts.shape[1]).astype(float)
