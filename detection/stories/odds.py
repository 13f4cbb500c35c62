"""The log odds that two groups of articles are one story.

No single bar on likeness serves stories of two articles and of two hundred. The odds follow how easily that pair
could look alike by coincidence. The weights began as a logistic regression on labelled pairs of groups, and were
then tuned for the F1 of whole groupings.
"""

import numpy as np

from detection.arrays import Floats, Ints, falling_within, places
from detection.stories.groups import Groups

EVEN = 0.235  # the likeness that gives two lone headlines even odds, in a usual field with usual crowding
LIKENESS = 3.7
MEASURED = 0.5  # a large group's likeness is measured well, so it weighs more
LARGE = 0.8  # and its centre has so many words that it is a little like everything
CROWDED, USUAL_CROWDING = 0.45, 0.1
FIELD, USUAL_FIELD, LEAST_FIELD = 0.3, 150, 10
GATHERED, MOST_GATHERED = 1.2, 2.0  # where stories are large, a small group is more often a part of one
PARTS = 3.8  # in its place within one affair, where each merge would invite the next until one part was left
UNEVEN, USUAL_UNEVENNESS, FEW_ARTICLES = 4.0, 1.0, 12


def same_story_odds(groups: Groups, smaller: Ints, larger: Ints, likeness: Floats) -> Floats:
    """`smaller` and `larger` list each pair of neighbours both ways round. Only the upward odds mean anything."""
    size = np.log(groups.sizes)[smaller]
    field, gathered = _field(groups, smaller, larger)
    return (
        np.log(np.maximum(likeness, 1e-9) / EVEN) * (LIKENESS + MEASURED * size)
        - LARGE * size
        - CROWDED * np.log((_crowding(smaller, likeness, len(groups))[smaller] + 0.03) / USUAL_CROWDING)
        - FIELD * np.log((field + LEAST_FIELD) / USUAL_FIELD)
        + (PARTS if groups.evidence.one_affair else GATHERED * np.minimum(gathered, MOST_GATHERED))
        - UNEVEN * _unevenness(groups, smaller, larger)
    )


def _crowding(ends: Ints, likeness: Floats, size: int) -> Floats:
    """Each group's likeness to its fourth to sixth neighbours: high for a stock phrase such as "three die in crash"."""
    order = falling_within(ends, likeness)
    also_near = order[np.isin(places(ends[order]), (3, 4, 5))]
    return np.bincount(ends[also_near], likeness[also_near], size) / 3


def _field(groups: Groups, left: Ints, right: Ints) -> tuple[Ints, Floats]:
    """How many groups are read at least as much as each pair, and their mean log number of articles with a text.

    Two much-read groups meet in a small field, where a likeness is seldom chance. With no readers it is all groups.
    """
    most_read = np.argsort(-groups.readers, kind="stable")
    field = np.searchsorted(-groups.readers[most_read], -np.minimum(*groups.readers[[left, right]]), "right")
    field = np.maximum(field, min(LEAST_FIELD, len(groups)))
    reading = groups.evidence.reading
    written = np.bincount(groups.labels, reading.titled) if reading else groups.sizes
    return field, np.cumsum(np.log(np.maximum(written, 1))[most_read])[field - 1] / field


def _unevenness(groups: Groups, smaller: Ints, larger: Ints) -> Floats:
    """Readers who flock to the articles of one group and pass over those of another take them for two stories."""
    if not (reading := groups.evidence.reading):
        return np.zeros(len(smaller))
    rates = np.log((np.bincount(groups.labels, reading.clicks) + 3) / groups.sizes)
    sure = (groups.sizes[smaller] - 1) / (groups.sizes[smaller] + FEW_ARTICLES)
    return sure * np.maximum(np.abs(rates[smaller] - rates[larger]) - USUAL_UNEVENNESS, 0)
