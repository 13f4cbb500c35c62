"""Round values to mark along an axis."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.formats import date_format

HOUR, DAY = 3600, 86_400
_MONTH = 30 * DAY
_STEPS = [
    *(minutes * 60 for minutes in (1, 5, 15, 30)),
    *(hours * HOUR for hours in (1, 2, 3, 6, 12)),
    *(days * DAY for days in (1, 2, 4, 7, 14)),
    *(months * _MONTH for months in (1, 3, 6, 12, 24, 60, 120, 1200, 3600)),
]


@dataclass(frozen=True)
class Tick:
    at: float
    label: str
    kind: str = ""  # CSS classes: a "day" is bold, and a "minor" tick is left out where the chart is narrow

    @property
    def anchor(self) -> str:
        return "start" if self.at < 3 else "end" if self.at > 97 else "middle"


@dataclass(frozen=True)
class TimeAxis:
    """Elapsed time between two epoch seconds, labelled by the viewer's clock."""

    start: float
    end: float

    def place(self, second: float) -> float:
        return round(100 * (second - self.start) / max(self.end - self.start, 1), 2)

    def ticks(self, most: int = 8) -> list[Tick]:
        step = next(step for step in _STEPS if self.end - self.start <= most * step)
        turns = [turn for turn in self._turns(step) if self.start <= turn.timestamp() <= self.end]
        first_day = next((n for n, turn in enumerate(turns) if _is_midnight(turn)), 0)
        readings = [turn.replace(tzinfo=None) for turn in turns]
        ticks = []
        for n, turn in enumerate(turns):
            if step >= _MONTH:
                label = date_format(turn, "M Y")
            elif step >= DAY or _is_midnight(turn):
                label = date_format(turn, "j M")
            else:  # when the clocks go back, one reading comes twice
                label = turn.strftime("%H:%M %Z" if readings.count(readings[n]) > 1 else "%H:%M")
            day, minor = step < DAY and _is_midnight(turn), len(turns) > 4 and (n - first_day) % 2
            kind = " ".join(name for name, holds in (("day", day), ("minor", minor)) if holds)
            ticks.append(Tick(self.place(turn.timestamp()), label, kind))
        return ticks

    def _turns(self, step: int) -> Iterator[datetime]:
        """Round readings of the clock, from about the start to about the end."""
        first, last = local(self.start), local(self.end)
        midnight = first.replace(hour=0, minute=0, second=0, microsecond=0)
        if step >= _MONTH:
            for month in range(first.year * 12, last.year * 12 + last.month):
                if month % (step // _MONTH) == 0:
                    yield midnight.replace(year=month // 12, month=month % 12 + 1, day=1)
        elif step >= DAY:
            days = (midnight + timedelta(days=n) for n in range((last - midnight).days + 1))
            yield from (day for day in days if (day.toordinal() - 1) % (step // DAY) == 0)
        else:  # walk elapsed time, since a day may have 23 or 25 hours
            stride = min(step, 900)
            for second in range(int(self.start // stride) * stride, int(self.end) + 1, stride):
                turn = local(second)
                if (turn.hour * HOUR + turn.minute * 60) % step == 0:
                    yield turn


def local(second: float) -> datetime:
    return datetime.fromtimestamp(second, timezone.get_current_timezone())


def _is_midnight(moment: datetime) -> bool:
    return moment.hour == moment.minute == 0


def value_axis(highest: float, *, whole: bool = True) -> tuple[float, list[Tick]]:
    """A round top for the axis, and its levels, measured from the top."""
    rough = max(highest / 4, 1 if whole or highest <= 0 else 0)
    power = 10 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    count = max(math.ceil(highest / step), 1)
    return step * count, [Tick(round(100 - 100 * n / count, 2), _short(step * n)) for n in range(count + 1)]


def _short(value: float) -> str:
    size, suffix = (1e6, "M") if value >= 1e6 else (1e3, "k") if value >= 1e3 else (1, "")
    return f"{value / size:g}{suffix}"
