"""The "likely to be hot" flag (Du et al. 2020 call these candidates; the formula is ours).

Hot means a peak in the top fifth of one's peers, so nothing depends on the size of the site. The forecast of a peak
carries a damped part of the present climb forward: now · (now / highest before) ^ MOMENTUM.
"""

import numpy as np
from numpy.typing import ArrayLike

from detection.arrays import Flags, Floats

HOT_SHARE = 0.2
# `python -m benchmarks.hot_flag` fits these two.
MOMENTUM = 0.6
THRESHOLD = 1.73
FEWEST = 5  # a smaller count is chance, however its peers are doing


def hot_forecast(attention: ArrayLike, momentum: float = MOMENTUM) -> Floats:
    """For each row and step, the forecast peak as a multiple of the least that is hot by then."""
    counts = np.asarray(attention, dtype=float)
    peaks = np.maximum.accumulate(counts, axis=1)
    hot = np.array([np.quantile(step[step > 0], 1 - HOT_SHARE) if step.any() else 1.0 for step in peaks.T])
    before = np.zeros_like(peaks)
    before[:, 1:] = peaks[:, :-1]
    floor = np.maximum(0.003 * hot, 1)  # or a first step would be an endless climb
    return counts / hot * ((counts + floor) / (before + floor)) ** momentum * (counts >= FEWEST)


def likely_hot(attention: ArrayLike) -> Flags:
    """Whether the flag is up at each step, given a row of hourly counts for each topic and all its peers.

    A flag stays up for the next step, which may be unfinished.

    >>> likely_hot([[900, 500, 200], [40, 50, 30], [0, 10, 400]])[:, -1].tolist()
    [False, False, True]
    """
    raised = hot_forecast(attention) >= THRESHOLD
    raised[:, 1:] |= raised[:, :-1].copy()
    return raised
