"""Series as SVG paths in a box of 100 by 100."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Shape:
    line: str
    area: str


def trace(places: Sequence[float], values: Sequence[float], top: float) -> Shape:
    if len(values) == 1:  # a lone value is a level, since a point would not show
        places, values = [0, 100], [values[0]] * 2
    last = len(values) - 1
    points = " ".join(
        f"{round(place, 1):g},{round(100 - 100 * value / (top or 1), 1):g}"
        for n, (place, value) in enumerate(zip(places, values, strict=True))
        if n in (0, last) or not values[n - 1] == value == values[n + 1]
    )
    return Shape(f"M{points}", f"M{points}V100H{round(places[0], 1):g}Z")
