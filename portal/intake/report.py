from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

Outcome = Literal["added", "updated", "unchanged"]

FAULTS_KEPT = 1000


class Refusal(ValueError):
    """A whole file cannot be imported. The message names the cause and what to do."""


@dataclass
class Report:
    """What became of an import's rows. A rejected row is faulty; a dropped one is sound, and not a reader's."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    rejected: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    faults: list[tuple[int, str]] = field(default_factory=list)  # the first ones, as line and cause
    refusals: list[str] = field(default_factory=list)  # of whole files

    @property
    def kept(self) -> int:
        return self.added + self.updated + self.unchanged

    def count(self, outcomes: Iterable[Outcome]) -> None:
        for outcome, rows in Counter(outcomes).items():
            setattr(self, outcome, getattr(self, outcome) + rows)

    def reject(self, faults: list[tuple[int, str]]) -> None:
        self.rejected += len(faults)
        self.faults += faults[: FAULTS_KEPT - len(self.faults)]

    def as_json(self) -> dict[str, Any]:
        counts = {"added": self.added, "updated": self.updated, "unchanged": self.unchanged, "rejected": self.rejected}
        more = {"dropped": dict((+self.dropped).most_common()), "refused": self.refusals}
        return counts | {name: value for name, value in more.items() if value}

    def __str__(self) -> str:
        counts = f"{self.added:,} added, {self.updated:,} updated, {self.unchanged:,} unchanged"
        drops = ", ".join(f"{reason} {rows:,}" for reason, rows in (+self.dropped).most_common())
        return f"{counts}, {self.rejected:,} rejected" + (f"; dropped: {drops}" if drops else "")
