"""The drawings that only these pages have. Positions are percentages of the plot, as in `portal.editor.charts`."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from detection.coverage.verdicts import Balance
from portal.coverage.reading import Entrant
from portal.editor.charts.axes import TimeAxis
from portal.editor.charts.time import Line, TimeChart

COUNTABLE = 40  # articles; up to here each is a block of its own
_FEWEST_SLOTS = 12
_STRAYS = 0.01  # of the whole, which may come before a chart begins
_LABEL_ROOM = 9  # the least height of a stream that carries its number


@dataclass(frozen=True)
class Bars:
    readers: float
    ours: float  # where our articles end and theirs begin
    theirs: float  # where theirs end
    countable: bool


def lively(
    edges: Sequence[float], lines: Sequence[Line], leading: int | None = None
) -> tuple[Sequence[float], list[Line]]:
    """The chart without the quiet time at its start, as the first `leading` lines have it."""
    totals = list(accumulate(map(sum, zip(*(values for _label, values in lines[:leading]), strict=True))))
    first = bisect_right(totals, _STRAYS * totals[-1]) if totals else 0
    skip = max(min(first - 3, len(totals) - 12), 0)
    return edges[skip:], [(label, values[skip:]) for label, values in lines]


def balance_bars(balances: Sequence[Balance]) -> list[Bars]:
    readers = max([1, *(one.readers for one in balances)])
    articles = max([_FEWEST_SLOTS, *(one.ours + one.theirs for one in balances)])
    return [
        Bars(
            round(100 * one.readers / readers, 1),
            round(100 * one.ours / articles, 2),
            round(100 * (one.ours + one.theirs) / articles, 2),
            articles <= COUNTABLE,
        )
        for one in balances
    ]


class Race:
    """A lane for each source, with a dot where each of its dated articles came out."""

    def __init__(self, entrants: Sequence[Entrant]) -> None:
        times = [[article.published.timestamp() for article in entrant.dated] for entrant in entrants]
        first, last = (pick((time for own in times for time in own), default=0) for pick in (min, max))
        margin = max(0.03 * (last - first), 300)
        axis = TimeAxis(first - margin, last + margin)
        self.ticks = axis.ticks(5) if any(times) else []
        self.lanes = [
            (entrant, sorted({round(axis.place(time)) for time in own}))
            for entrant, own in zip(entrants, times, strict=True)
        ]


@dataclass(frozen=True)
class Stream:
    path: str
    label: tuple[float, float] | None  # where it is widest, if its number fits there


class Flow(TimeChart):
    """Series as streams stacked about a middle line, each as wide as its value."""

    def __init__(self, title: str, edges: Sequence[float], lines: Sequence[Line]) -> None:
        super().__init__(title, edges, lines)
        widths = [_smoothed(values) for _label, values in lines]
        totals = [sum(step) for step in zip(*widths, strict=True)]
        scale, places = 100 / (max(totals) or 1), [0, *self._places[1:-1], 100]
        bank = [50 + scale * total / 2 for total in totals]
        streams = {}
        # The earliest runs lowest, so a new theme bends none that came before it.
        for n in sorted(range(len(widths)), key=lambda n: widths[n].index(max(widths[n]))):
            upper = [level - scale * width for level, width in zip(bank, widths[n], strict=True)]
            streams[n], bank = _stream(places, upper, bank), upper
        self.streams = [streams[n] for n in range(len(widths))]


def _smoothed(values: Sequence[float]) -> list[float]:
    """A series of one step becomes a level."""
    padded = [values[0], *values, *[values[-1]] * (2 if len(values) == 1 else 1)]
    return [(before + 2 * value + after) / 4 for (before, value), (_, after) in pairwise(pairwise(padded))]


def _stream(places: Sequence[float], upper: Sequence[float], lower: Sequence[float]) -> Stream:
    widths = [bottom - top for top, bottom in zip(upper, lower, strict=True)]
    flowing = [step for step, width in enumerate(widths) if width] or [0]
    steps = range(max(flowing[0] - 1, 0), min(flowing[-1] + 2, len(widths)))
    outline = [*((places[n], upper[n]) for n in steps), *((places[n], lower[n]) for n in reversed(steps))]
    widest = max(steps, key=lambda n: widths[n] * (1.5 < places[n] < 98.5))
    label = places[widest], round((upper[widest] + lower[widest]) / 2, 1)
    path = " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in outline)
    return Stream(f"M{path}Z", label if widths[widest] >= _LABEL_ROOM else None)
