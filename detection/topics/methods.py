"""The ways to find topics, and what each needs. Light to import."""

from dataclasses import dataclass

BASELINE = 7 * 86_400  # seconds, at the least
FEWEST_READERS = 3  # of a topic or of unmet demand, at any threshold


@dataclass(frozen=True)
class Method:
    label: str
    seed_threshold: float
    probability_threshold: float


METHODS = {
    "adaptive": Method("Adaptive: readers above each story's usual level", 0.75, 0.5),
    "paper": Method("Paper: click mode and search mode, as printed", 0.75, 0.7),
    "paper-click": Method("Paper: click mode alone", 0.75, 0.7),
    "paper-search": Method("Paper: search mode alone", 0.75, 0.7),
}


def lookback(window: float) -> float:
    """How many seconds of activity and articles before the as-of time a pass reads: the window and its baseline."""
    return window + max(BASELINE, 3 * window)
