"""The quick sparse steps, against plain dense ones."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from detection import sparse


def dense(rng):
    """Few different values, so that ties are common, and some empty rows."""
    rows = rng.integers(1, 40)
    return rng.integers(1, 4, (rows, 12)) * (rng.random((rows, 12)) < rng.random((rows, 1)) - 0.1)


@pytest.mark.parametrize("seed", range(20))
def test_pair_products_are_those_of_the_rows(seed, monkeypatch):
    monkeypatch.setattr(sparse, "_PAIRS_AT_ONCE", 17)
    rng = np.random.default_rng(seed)
    left, right = dense(rng), dense(rng)
    rows, others = (rng.integers(0, len(side), 5 * seed) for side in (left, right))
    matrices = csr_array(left.astype(float)), csr_array(right.astype(float))
    assert sparse.pair_products(*matrices, rows, others).tolist() == np.vecdot(left[rows], right[others]).tolist()
    assert (matrices[0].toarray() == left).all()


@pytest.mark.parametrize("seed", range(20))
def test_the_strongest_of_equal_values_are_the_first(seed):
    values, most = dense(np.random.default_rng(seed)).astype(float), 1 + seed % 5
    ranks = np.argsort(np.argsort(-values, kind="stable"))
    assert (sparse.strongest(csr_array(values), most).toarray() == values * (ranks < most)).all()
