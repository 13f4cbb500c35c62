"""The one grouping, for stories, topics, angles and unmet demand.

Every article starts alone. In each round every group joins its likest neighbour if their likeness clears a bar, and
then articles move to the group that they fit best. The bar is not one number, which could not serve stories of two
articles and of two hundred: it follows how easily that pair could look alike by coincidence.
"""

import numpy as np
from scipy.sparse.csgraph import connected_components

from detection.arrays import DAY, Floats, Ints, best_of_each, renumber
from detection.sparse import tally
from detection.stories.evidence import Evidence
from detection.stories.groups import Groups

BAR = 0.205  # for two headlines among about 140 groups
LEVELS = (1.6, 1.4, 1.25, 1.12, 1, 1, 1, 1, 1)  # of the bar in each round, so that the surest merges come first
FIRST_MOVE = 3  # the round from which groups are large enough to judge their articles

# Powers in the bar, rounded from a logistic regression on labelled pairs of groups.
SMALLER = 0.2  # two large groups are measured well, so a middling likeness is no accident of sampling
GATHERED = 0.08  # where stories are large, a small group is more often a part of one
LENGTH = 0.12  # long texts on one happening share a smaller part of their words

POPULAR = 0.12  # the power of a group's size in its pull on an article
STRAY = 0.05  # an article less like its group than this leaves it
DRIFT = 0.6  # the most of a likeness that distance in time takes away
WIDTH = 8.0


def group(evidence: Evidence, strictness: float = 1.0, span: float = 2 * DAY) -> Groups:
    """`strictness` scales the bar. `span` is how far a story is taken to spread in time until its articles show."""
    groups = Groups(evidence, np.arange(len(evidence)))
    for number, level in enumerate(LEVELS if len(evidence) > 1 else ()):
        before = groups
        groups = groups.relabelled(_merged(groups, strictness * level, span))
        if number >= FIRST_MOVE:
            groups = groups.relabelled(_moved(groups, span))
        if groups is before and level == 1:
            break
    return groups


def _merged(groups: Groups, strictness: float, span: float) -> Ints:
    left, right = groups.neighbours
    spread = _spread(groups, span)
    closeness = _closeness(groups.times[left] - groups.times[right], spread[left] + spread[right])
    merit = np.tile(groups.likeness * closeness / _bar(groups, left, right), 2)
    ends, others = np.concatenate([left, right]), np.concatenate([right, left])
    upward = groups.sizes[ends] <= groups.sizes[others]  # or one stray article could chain two stories
    clear = np.flatnonzero((merit > strictness) & upward)
    best = clear[best_of_each(ends[clear], merit[clear])]
    links = tally(ends[best], others[best], (len(groups), len(groups)))
    return connected_components(links, directed=False)[1].astype(np.int64)[groups.labels]


def _bar(groups: Groups, left: Ints, right: Ints) -> Floats:
    """The best of n chance likenesses grows as log n. Two much-read groups meet in a small field, not the whole."""
    sizes, field = groups.sizes, np.full(len(groups), len(groups))
    if groups.evidence.readers is not None:
        readers = np.bincount(groups.labels, groups.evidence.readers)
        field = len(groups) - np.searchsorted(np.sort(readers), readers)
    chance = np.log(np.maximum(field[left], field[right]) + FIELD) / 5
    words = max(groups.vectors.nnz / len(groups.labels), 8) / 8
    return BAR * chance * np.minimum(sizes[left], sizes[right]) ** SMALLER / (sizes.mean() ** GATHERED * words**LENGTH)


FIELD = 10


def _moved(groups: Groups, span: float) -> Ints:
    labels, sizes = groups.labels, groups.sizes
    times, spread = groups.evidence.times, 2 * _spread(groups, span)
    staying = groups.fit * np.maximum(sizes[labels] - 1, 1) ** POPULAR
    staying *= _closeness(times - groups.times[labels], spread[labels])
    movers, targets, likeness = groups.rivals
    going = likeness * sizes[targets] ** POPULAR * _closeness(times[movers] - groups.times[targets], spread[targets])
    better = np.flatnonzero(going > np.maximum(staying[movers], STRAY))
    best = better[best_of_each(movers[better], going[better])]
    moved = np.where((staying < STRAY) & (sizes[labels] > 1), len(groups) + np.arange(len(labels)), labels)
    moved[movers[best]] = targets[best]
    return renumber(moved)


def _spread(groups: Groups, span: float) -> Floats:
    """The variance of each group's publishing times: near span² for one article, and never under a few hours'."""
    squares = np.bincount(groups.labels, (groups.evidence.times - groups.times[groups.labels]) ** 2)
    return (squares + span**2 / 2) / (groups.sizes - 0.5) + (span / 8) ** 2


def _closeness(gap: Floats, variance: Floats) -> Floats:
    return 1 - DRIFT * (1 - np.exp(-(gap**2) / variance / WIDTH))
