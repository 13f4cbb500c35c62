"""Coordinates for the tuning pages' two plots, whose x axis is a threshold from 0 to 1."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from portal.mining.marks import Evidence
from portal.mining.preview import Change

_LEFT, _WIDTH, _FLOOR, _HEIGHT = 44, 560, 170, 140
_BINS = 40
OUTCOMES = ("kept", "added", "dropped")


def x_of(threshold: float) -> int:
    return round(_LEFT + threshold * _WIDTH)


def _frame(top: str) -> dict[str, Any]:
    return {"top": top, "ticks": [(x_of(n / 4), f"{n / 4:g}") for n in range(5)]}


def score_plot(changes: Sequence[Change], before: float, after: float) -> dict[str, Any]:
    """A histogram of scores, stacked by what becomes of each item."""
    counts = Counter((min(int(change.score * _BINS), _BINS - 1), change.outcome) for change in changes)
    tallest = max(sum(counts[step, outcome] for outcome in OUTCOMES) for step in range(_BINS))
    bars = []
    for step in range(_BINS):
        floor = _FLOOR
        for outcome in OUTCOMES:
            if counts[step, outcome]:
                height = max(2, round(_HEIGHT * counts[step, outcome] / tallest))
                floor -= height
                bars.append({"x": x_of(step / _BINS) + 1, "y": floor, "height": height, "outcome": outcome})
    return _frame(str(tallest)) | {"bars": bars, "saved": x_of(before), "proposed": x_of(after)}


def precision_plot(found: Evidence) -> dict[str, Any]:
    line = " ".join(f"{x_of(at.threshold)},{round(_FLOOR - _HEIGHT * at.precision)}" for at in found.points)
    proposed = None if found.suggested is None else x_of(found.suggested)
    return _frame("100%") | {"line": line, "saved": x_of(found.current), "proposed": proposed}
