"""The last figures of each benchmark, and the table and plot that the docs show of them."""

import json
import os
import platform
import re
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path
from typing import Self

import psutil
from matplotlib import rc_context
from matplotlib.figure import Figure

from benchmarks.harness.rows import Row
from benchmarks.rig.sites import CHECKOUT

FIGURES = CHECKOUT / "benchmarks/figures"
PAGE = CHECKOUT / "docs/performance.md"
_TABLE = re.compile(r"(?<=<!-- make bench: begin -->\n).*(?=<!-- make bench: end -->)", re.DOTALL)


@dataclass(frozen=True)
class Result:
    size: str
    day: str
    machine: str
    rows: list[Row]

    @classmethod
    def of(cls, size: str, rows: list[Row]) -> Self:
        memory = psutil.virtual_memory().total / 2**30
        machine = f"{os.cpu_count()} cores ({platform.machine()}), {memory:.0f} GiB, Python {platform.python_version()}"
        return cls(size, date.today().isoformat(), machine, rows)  # noqa: DTZ011  (the measurer's own day)

    @classmethod
    def read(cls, path: Path) -> Self:
        data = json.loads(path.read_text(encoding="utf-8"))
        return cls(**data | {"rows": [Row(**row) for row in data["rows"]]})

    def keep(self, name: str) -> None:
        FIGURES.mkdir(exist_ok=True)
        text = json.dumps(asdict(self), indent=1, ensure_ascii=False)
        (FIGURES / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")


def publish(names: list[str]) -> None:
    """Write the table and the plot from the figures kept for these benchmarks."""
    results = {name: Result.read(path) for name in names if (path := FIGURES / f"{name}.json").exists()}
    machines = "; ".join(sorted({f"{result.day} on {result.machine}" for result in results.values()}))
    text = f"{table(results)}\n\nMeasured {machines}.\n"
    PAGE.write_text(_TABLE.sub(lambda _: text, PAGE.read_text(encoding="utf-8")), encoding="utf-8")
    _plot([row for result in results.values() for row in result.rows], PAGE.with_suffix(".svg"))


def table(results: dict[str, Result]) -> str:
    lines = [["Work", "Groundswell", "Baseline", "Ratio", "Bar", "Benchmark"], ["---"] * 6]
    for name, result in results.items():
        for row in result.rows:
            ours = "; ".join(filter(None, [_amount(row.ours, row.unit), row.note]))
            theirs = f"{row.baseline}: {_amount(row.theirs, row.unit)}"
            bar = f"{_times(row.bar, row.unit)}: {'met' if row.met else '**missed**'}"
            lines.append([row.work, ours, theirs, _times(row.ratio, row.unit), bar, f"`{name}`, {result.size}"])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _amount(value: float, unit: str) -> str:
    return f"{_number(value * 1000)} ms" if unit == "s" and value < 1 else f"{_number(value)} {unit}"


def _times(ratio: float, unit: str) -> str:
    better, worse = ("faster", "its time") if unit == "s" else ("less", "as much")
    return f"{_number(ratio)}× {better}" if ratio > 1 else f"{_number(1 / ratio)}× {worse}"


def _plot(rows: list[Row], path: Path) -> None:
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9}):
        figure = Figure(figsize=(9, 1 + 0.3 * len(rows)), layout="constrained")
        axes, places = figure.subplots(), range(len(rows))
        axes.axvline(1, color="0.7", linewidth=1)
        axes.hlines(places, [row.bar for row in rows], [row.ratio for row in rows], color="0.8", zorder=1)
        axes.scatter([row.bar for row in rows], places, marker="|", color="0.2", s=120, label="bar")
        for met, label, colour, marker in ((True, "met", "#0b6e75", "o"), (False, "missed", "#b3261e", "X")):
            if chosen := [place for place in places if rows[place].met == met]:
                axes.scatter([rows[place].ratio for place in chosen], chosen, c=colour, marker=marker, label=label)
        axes.set(xscale="log", xlabel="The baseline's cost over Groundswell's: further right is better")
        axes.set_yticks(places, [row.work.replace("`", "") for row in rows])
        axes.set_ylim(len(rows) - 0.5, -0.5)
        axes.xaxis.set_major_formatter("{x:g}×")
        axes.spines[["top", "right"]].set_visible(False)
        figure.legend(loc="outside upper right", ncols=3, frameon=False)
        figure.savefig(path, metadata={"Date": None, "Creator": None})
