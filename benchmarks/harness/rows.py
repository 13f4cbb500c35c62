from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """A line of the table. Both sides are costs in one `unit`, so less is better: give a rate as time per request."""

    work: str
    baseline: str
    ours: float
    theirs: float
    bar: float  # the least `theirs / ours` that passes: 20 for "20× faster", 1 / 3 for "at most 3× its time"
    unit: str = "s"
    note: str = ""  # what else was measured, such as peak memory or F1
    sound: bool = True  # false if a further condition of the bar failed; the note says which

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours

    @property
    def met(self) -> bool:
        return self.sound and self.ratio >= self.bar
