"""The flow diagram. Paths that begin alike share a trunk, so no ribbons cross and each shows a path that was taken."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from unicodedata import east_asian_width

from portal.navigation.paths.reading import Page, ShownPath

WIDTH, BAR, LINE, GAP, THICKEST = 1000, 6, 32, 8, 120
STEPS = 5
LETTER = 7.4  # the width to allow for a Latin letter


@dataclass
class Stop:
    """A page as reached by one run of pages before it."""

    page: Page
    visits: int = 0
    goes_on: bool = False  # past the last step drawn
    onward: dict[int, "Stop"] = field(default_factory=dict)
    label: str = ""
    x: int = 0
    y: int = 0
    height: int = 0

    @property
    def middle(self) -> int:
        return self.y + self.height // 2


class Flow:
    width, bar = WIDTH, BAR

    def __init__(self, paths: Sequence[ShownPath]) -> None:
        entries: dict[int, Stop] = {}
        for path in paths:
            stops = entries
            for page in path.pages[:STEPS]:
                stop = stops.setdefault(page.id, Stop(page))
                stop.visits, stops = stop.visits + path.visits, stop.onward
            stop.goes_on |= len(path.pages) > STEPS
        steps = min(max(len(path.pages) for path in paths), STEPS)
        self._column = WIDTH // steps
        self._scale = min(THICKEST / max(stop.visits for stop in entries.values()), LINE / paths[-1].visits / 2)
        self.columns = [step * self._column for step in range(steps)]
        self.stops: list[Stop] = []
        self.ribbons: list[tuple[int, str]] = []  # a colour's number and an outline
        self.height = LINE
        for trunk, stop in enumerate(_busiest(entries)):
            self.height = self._place(stop, 0, self.height, trunk % 6) + GAP

    def _place(self, stop: Stop, step: int, top: int, colour: int) -> int:
        """Lay out a stop beside all that follows it, and return where they end."""
        self.stops.append(stop)
        stop.x, stop.height = self.columns[step], max(round(stop.visits * self._scale), 2)
        stop.label = _fitted(stop.page.name, (self._column - 4 * BAR) / LETTER)
        bottom, onward = top, _busiest(stop.onward)
        for following in onward:
            bottom = self._place(following, step + 1, bottom, colour)
        bottom = max(bottom, top + max(stop.height, LINE) + GAP)
        stop.y = (top + bottom - GAP - stop.height) // 2
        start, bend = stop.x + BAR, stop.x + self._column * 2 // 3
        for leaves, to in zip(accumulate((one.height for one in onward), initial=stop.y), onward, strict=False):
            upper = f"M{start} {leaves}C{bend} {leaves} {bend} {to.y} {to.x} {to.y}v{to.height}"
            lower = f"C{bend} {to.y + to.height} {bend} {leaves + to.height} {start} {leaves + to.height}z"
            self.ribbons.append((colour, upper + lower))
        return bottom


def _busiest(stops: dict[int, Stop]) -> list[Stop]:
    return sorted(stops.values(), key=lambda stop: -stop.visits)


def _fitted(name: str, room: float) -> str:
    widths = accumulate(2 if east_asian_width(letter) in "WF" else 1 for letter in name[:200])
    fitting = sum(width <= room for width in widths)
    return name if fitting == len(name) else name[: fitting - 1].rstrip() + "…"
