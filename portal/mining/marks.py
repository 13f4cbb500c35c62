"""What editors' marks say about the thresholds, and the paper's ReAdjust step, which acts on it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction

from portal.mining.models import Adjustment, Mark, Tuning

THRESHOLDS = ("seed_threshold", "probability_threshold")
FEWEST_MARKS = 20
LONGEST_STEP, STEP_EVERY = 0.05, timedelta(days=1)
LOWEST, HIGHEST = 0.3, 0.95  # ReAdjust never leaves this range
_TRIED = [n / 20 for n in range(20)] + [0.99]


@dataclass(frozen=True)
class Point:
    threshold: float
    right: int  # marks at or above the threshold
    wrong: int

    @property
    def precision(self) -> float:
        return self.right / (self.right + self.wrong)


@dataclass(frozen=True)
class Evidence:
    threshold: str  # one of THRESHOLDS
    current: float
    marks: int
    points: list[Point]  # of the thresholds that keep any marked item
    suggested: float | None  # None with too few marks


def evidence(tuning: Tuning) -> list[Evidence]:
    """Precision against each threshold, as in the paper's Figures 4 and 5, from marks on the tuning's method."""
    marks = Mark.objects.filter(topic__method=tuning.method)
    return [
        _weigh(name, current, list(chosen.values_list("score", "right")))
        for name, current, chosen in zip(
            THRESHOLDS, tuning.thresholds(), (marks.filter(article=0), marks.exclude(article=0)), strict=True
        )
    ]


def _weigh(name: str, current: float, marks: list[tuple[float, bool]]) -> Evidence:
    points = []
    for threshold in sorted({*_TRIED, current}):
        kept = [right for score, right in marks if score >= threshold]
        if kept:
            points.append(Point(threshold, sum(kept), len(kept) - sum(kept)))
    # Precision alone is highest where almost nothing is kept, so the best value is the one that judges most marks as
    # editors did. Among equals, the one nearest to the present value.
    best = max(points, key=lambda at: (at.right - at.wrong, -abs(at.threshold - current)), default=None)
    return Evidence(name, current, len(marks), points, best.threshold if best and len(marks) >= FEWEST_MARKS else None)


@transaction.atomic
def readjust(now: datetime) -> None:
    """Move each threshold one bounded step toward its suggestion, if the admin has turned that on."""
    tuning = Tuning.objects.select_for_update().filter(readjust=True).first()
    for found in evidence(tuning) if tuning else ():
        last = Adjustment.objects.filter(threshold=found.threshold).order_by("pk").last()
        # After a reversal, only new marks can argue for another move.
        waiting = last and (now - last.made < STEP_EVERY or (last.reversed_by and last.marks == found.marks))
        if found.suggested is None or waiting:
            continue
        target = min(max(found.suggested, min(LOWEST, found.current)), max(HIGHEST, found.current))
        after = round(min(max(target, found.current - LONGEST_STEP), found.current + LONGEST_STEP), 4)
        if tuning and after != round(found.current, 4):
            Tuning.objects.update(**{found.threshold: after})
            Adjustment.objects.create(
                threshold=found.threshold, method=tuning.method, before=found.current, after=after, marks=found.marks
            )


@transaction.atomic
def reverse(adjustment: Adjustment, by: str) -> bool:
    """Put the threshold back. False if it has been changed again since."""
    untouched = Tuning.objects.filter(method=adjustment.method, **{adjustment.threshold: adjustment.after})
    if adjustment.reversed_by or not untouched.update(**{adjustment.threshold: adjustment.before}):
        return False
    adjustment.reversed_by = by
    adjustment.save()
    return True
