"""One or more series over time, with the stages of a life behind them and a table for those who cannot see it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.dates import MONTHS_3
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from portal.editor.charts.axes import TimeAxis, local, value_axis
from portal.editor.charts.shapes import trace
from portal.editor.words import STAGES

Line = tuple[str, Sequence[float]]
StageChange = tuple[int, str]


@dataclass(frozen=True)
class Band:
    stage: str
    x: float
    width: float


class TimeChart:
    """`edges` are epoch seconds, one more than each line has values. `changes` give the step where a stage begins."""

    def __init__(
        self, title: str, edges: Sequence[float], lines: Sequence[Line], changes: Sequence[StageChange] = ()
    ) -> None:
        axis = TimeAxis(edges[0], edges[-1])
        self.title, self.id = title, f"chart-{zlib.crc32(title.encode()):x}"
        self.labels = [label for label, _values in lines]
        self._series = [values for _label, values in lines]
        self._places = [axis.place((start + end) / 2) for start, end in pairwise(edges)]
        months = {number: str(name).title() for number, name in MONTHS_3.items()}
        self._times = [f"{at.day} {months[at.month]} {at:%H:%M}" for at in map(local, edges[:-1])]

        everything = [value for values in self._series for value in values]
        top, self.levels = value_axis(max(everything), whole=all(value == int(value) for value in everything))
        self.ticks = axis.ticks()
        self.shapes = [trace(self._places, values, top) for values in self._series]

        self.bands, self._stages = [], [""] * len(self._places)
        for (first, stage), (last, _next) in pairwise([*changes, (len(self._places), "")]):
            first = max(first, 0)
            if stage in STAGES and last > first:
                left = axis.place(edges[first])
                self.bands.append(Band(stage, left, round(axis.place(edges[last]) - left, 2)))
                self._stages[first:last] = [escape(STAGES[stage])] * (last - first)
        self.stages = [item for item in STAGES.items() if any(band.stage == item[0] for band in self.bands)]

    def summary(self) -> str:
        sentence = _("%(label)s: highest %(peak)s at %(time)s, latest %(latest)s.")
        peaks = [max(range(len(values)), key=values.__getitem__) for values in self._series]
        sentences = (
            sentence
            % {"label": label, "peak": _plain(values[peak]), "time": self._times[peak], "latest": _plain(values[-1])}
            for label, values, peak in zip(self.labels, self._series, peaks, strict=True)
        )
        return f"{self.title}. {' '.join(sentences)}"

    def rows(self) -> SafeString:
        """Written here because a template takes ten times as long over some hundreds of rows."""
        rows = []
        for place, time, stage, *values in zip(self._places, self._times, self._stages, *self._series, strict=True):
            cells = "".join(f'<td class="number">{_plain(value)}</td>' for value in values)
            rows.append(f'<tr data-x="{place}"><td>{time}</td>{cells}{f"<td>{stage}</td>" if self.bands else ""}</tr>')
        return SafeString("".join(rows))


def _plain(value: float) -> str:
    return f"{value:,.0f}" if value == int(value) or value >= 100 else f"{value:.3g}"
