import numpy as np
import pytest

from benchmarks.hot_flag import errors, read_curves
from detection.lifecycle.hot import likely_hot
from tests.shared import shared

PEERS = [[900, 1000, 300, 50, 10], [800, 700, 100, 20, 0], *[[40, 60, 50, 30, 20]] * 5]


@pytest.mark.parametrize("scale", [1, 1e5])
def test_a_steep_climb_is_flagged_before_it_is_large_and_a_plateau_is_not(scale):
    flags = likely_hot(scale * np.array([*PEERS, [0, 0, 20, 500, 2000], [450, 480, 490, 500, 500]]))
    assert flags[-2].tolist() == [False, False, False, True, True]
    assert not flags[-1, 2:].any()


def test_a_handful_of_readers_is_never_hot():
    assert not likely_hot([[0, 1, 4], [0, 0, 1]]).any()
    assert likely_hot(np.zeros((0, 3))).shape == (0, 3)


def test_only_the_past_counts():
    attention = np.random.default_rng(0).lognormal(3, 2, (30, 20)).round()
    assert (likely_hot(attention[:, :9]) == likely_hot(attention)[:, :9]).all()


def test_real_topics_are_flagged_before_their_peak():
    reads = read_curves(shared("data/attention-curves.csv"))
    later = np.arange(len(reads)) >= len(reads) // 2
    missed, false_alarms = errors(reads, likely_hot(reads), later)
    assert missed <= 0.25
    assert false_alarms <= 0.25
