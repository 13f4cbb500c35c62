"""The five stages of a life, from attention so far (Du et al. 2020; the formulas are ours).

Time is counted in *exposure*: a step in which the rest of the site had a tenth of its usual audience is a tenth of a
step, so neither a quiet night nor an unfinished hour is a decline. The level of attention is a moving average over
exposure, and a stage changes only when the level's whole Poisson interval has crossed a mark that the last change set.
"""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from detection.arrays import Floats


class Stage(StrEnum):
    BIRTH = "birth"
    GROWTH = "growth"
    MATURITY = "maturity"
    DECLINE = "decline"
    DISAPPEARANCE = "disappearance"


Change = tuple[int, Stage]

_UNBORN, _BIRTH, _GROWTH, _MATURITY, _DECLINE, _GONE = range(6)
_NAMES = np.array([None, *Stage], dtype=object)

# Spans are in steps of exposure, and suit hourly steps.
HALF_LIFE = 2.0
INFANCY = 2.0  # no slope can be read sooner
STALL = 4.0  # growth ends after this long without a new high
LULL, SILENCE = 10.0, 24.0  # this long without any attention is a decline, and a disappearance
DOUBT = 0.75  # about two standard errors of the square root of a smoothed count
NEW_HIGH, RISE, COMEBACK = 1.1, 1.5, 2.0  # against the last high, the plateau and the trough
CREST, FALL, RECOVERY, FADED, NOTICED = 0.95, 0.6, 0.9, 0.05, 0.15  # shares of the peak
BRIM, FEW = 0.75, 5  # no decline while the plain level is this share of its highest, and at least so many


def exposure(attention: Floats, audience: Floats) -> Floats:
    """How much each step counts for each row: everyone else's audience against its own mean so far."""
    others = np.maximum(audience - attention, 0)
    steps = np.maximum(np.cumsum(np.cumsum(audience) > 0), 1)
    # Where one row is nearly the whole site, the others tell nothing and every step counts alike.
    doubt = 0.03 * np.cumsum(audience) / steps + 1e-9
    return np.clip((others + doubt) / (np.cumsum(others, axis=-1) / steps + doubt), 0.05, 2.0)


def stages(attention: ArrayLike, audience: ArrayLike | None = None, *, elapsed: float = 1.0) -> NDArray[np.object_]:
    """The `Stage` at each step, or None before the first attention, in the shape of `attention`.

    `attention` is one series of counts or, far quicker than a call each, a row for each of many. `audience` is the
    whole site's count in the same steps. `elapsed` is the share of the last step that has passed.

    >>> [str(stage) for stage in stages([20, 90, 400, 900, 300, 20, 5, 0])[[0, 3, 7]]]
    ['birth', 'growth', 'decline']
    """
    counts = np.atleast_2d(np.asarray(attention, dtype=float))
    spans = np.ones_like(counts) if audience is None else exposure(counts, np.asarray(audience, dtype=float))
    lengths = np.ones(counts.shape[1])
    if elapsed < 1:
        lengths[-1:] = max(elapsed, 0.01)
        spans[:, -1:] = np.minimum(spans[:, -1:], lengths[-1:])
    lives = _Lives(len(counts))
    found = np.empty(counts.shape, dtype=np.int8)
    for step in range(counts.shape[1]):
        found[:, step] = lives.advance(counts[:, step], spans[:, step], lengths[step])
    return _NAMES[found].reshape(np.shape(attention))


def changes(life: Sequence[Stage | None]) -> tuple[Change, ...]:
    """The step at which each stage of one series begins."""
    return tuple((at, stage) for at, stage in enumerate(life) if stage and (not at or stage != life[at - 1]))


class _Lives:
    """What must be remembered of each series to take it one step further."""

    def __init__(self, size: int) -> None:
        self.stage = np.full(size, _UNBORN)
        self.count, self.span, self.age, self.silent, self.stalled, self.peak, self.mark = np.zeros((7, size))
        self.busiest = np.zeros(size)  # the highest count since the last decline, which halves in a day
        self.plain, self.brim = np.zeros((2, size))  # the level by the clock, whatever the audience, and its highest

    def advance(self, count: Floats, span: Floats, length: float) -> NDArray[np.int_]:
        was = self.stage
        born = (was != _UNBORN) | (count > 0)
        kept = 0.5 ** (span / HALF_LIFE)
        self.count = kept * self.count + count
        self.span = kept * self.span + span * born
        self.age += span * born
        # Even a site with no audience at all must let its topics end.
        self.silent = np.where(count > 0, 0, self.silent + np.maximum(span, 0.5))
        root, seen = np.sqrt(self.count), np.maximum(self.span, 1e-9)
        low, high = np.maximum(root - DOUBT, 0) ** 2 / seen, (root + DOUBT) ** 2 / seen

        # The mark is the level to beat: the first level, the last high, the plateau, or the trough.
        self.mark = np.where(was == _UNBORN, high, self.mark)
        self.peak = np.maximum(self.peak, low * (self.span >= 1))
        ebbing = was >= _DECLINE
        margin = np.where(ebbing, COMEBACK, np.where(was == _MATURITY, RISE, NEW_HIGH))
        # To fall more slowly than the rest of the site at night is no decline, but it is no growth either.
        self.busiest = np.maximum(count, self.busiest * 0.5 ** (1 / 24) * ~ebbing)
        pace = (np.sqrt(count) + DOUBT) ** 2 / length  # the most that a whole step's count could plausibly be
        sunk = pace < FALL * self.busiest
        rising = (low > margin * self.mark) & (low > NOTICED * self.peak) & (self.age >= INFANCY) & ~sunk
        self.stalled = np.where(rising, 0, self.stalled + np.minimum(span, 1) * born)
        # Nor is it a decline to gain readers more slowly than the rest of the site does in the morning.
        self.plain += (1 - 0.5 ** (length / HALF_LIFE)) * (count / length - self.plain)
        self.brim = np.maximum(self.brim, self.plain)
        brimming = self.plain >= np.maximum(np.where(ebbing, CREST, BRIM) * self.brim, FEW)
        recovered = (count > 0) & (self.count > RECOVERY * self.peak * seen)
        # What was only ever small comes back on counts too small to prove a rise.
        reborn = (was == _GONE) & ~rising & (count > 0) & (self.count > FALL * self.peak * seen)
        self.age, self.stalled = self.age * ~reborn, self.stalled * ~reborn
        self.stage = np.select(
            [
                ~born,
                (was == _UNBORN) | reborn,
                rising,
                (self.silent >= SILENCE) | (was == _GONE) | (ebbing & (high < FADED * self.peak) & ~brimming),
                (self.silent >= LULL) | (ebbing & ~recovered & ~brimming),
                self.age <= INFANCY,
                (high < FALL * self.peak) & ~brimming,
                ebbing | sunk | (self.stalled >= STALL) | (high < CREST * self.peak),
            ],
            [_UNBORN, _BIRTH, _GROWTH, _GONE, _DECLINE, was, _DECLINE, _MATURITY],
            was,
        )
        self.peak = np.where(reborn | (rising & ebbing), low, self.peak)  # a comeback is judged against its own peak
        settled = reborn | ((self.stage != was) & (self.stage >= _MATURITY) & (self.stage != _GONE))
        self.mark = np.select([rising, settled, ebbing], [low, high, np.minimum(self.mark, high)], self.mark)
        return self.stage
