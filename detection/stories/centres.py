"""Groups of sparse vectors, summed up for comparison by cosine."""

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import Floats, Ints
from detection.sparse import row_lengths, row_numbers, scale_rows, sum_by, values_at, with_values


class Centres:
    """A centre is the sum of its group's vectors, raised to a `power` under 1 so that no one column rules it."""

    def __init__(self, vectors: csr_array, labels: Ints, power: float) -> None:
        self._vectors, self._labels, self._power = vectors, labels, power
        self.sums = sum_by(labels, vectors)
        self.sums.sort_indices()
        flattened = with_values(self.sums, self.sums.data**power)
        self._lengths = row_lengths(flattened)
        self.units = scale_rows(flattened, 1 / np.maximum(self._lengths, 1e-12))

    def fit(self, units: csr_array) -> Floats:
        """The cosine of each member with the centre of the rest of its group. `units` are the members at length 1."""
        labels, vectors, rows = self._labels, self._vectors, row_numbers(self._vectors)
        whole = values_at(self.sums, labels[rows], vectors.indices)
        rest = np.where(whole - vectors.data > 1e-9, whole - vectors.data, 0) ** self._power
        square = self._lengths[labels] ** 2 - np.bincount(rows, whole ** (2 * self._power) - rest**2, len(labels))
        return np.bincount(rows, units.data * rest, len(labels)) / np.sqrt(np.maximum(square, 1e-6))
