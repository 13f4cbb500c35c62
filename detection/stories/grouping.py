"""The one grouping, for stories, topics, angles and unmet demand."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from detection.arrays import DAY, Floats, Ints, best_of_each, falling_within, places, renumber
from detection.sparse import tally, values_at
from detection.stories.evidence import Evidence
from detection.stories.groups import Groups

BAR = 0.2
FIRST = 1.7
ROUNDS = 5
LAST = 3
MOVES = 5
CROWDING = 0.1
COMMONPLACE = 0.4
COHESION = 0.25
SMALL = 0.06
LARGE = 0.05
LONG = 0.05
TIE = 0.5
POPULAR = 0.03
DRIFT = 0.3
FLOOR = 0.05


def group(evidence: Evidence, strictness: float = 1.0, span: float = 3 * DAY) -> Groups:
    groups = Groups(evidence, np.arange(len(evidence)))
    if not len(evidence):
        return groups
    levels = [*np.geomspace(FIRST, 1, ROUNDS), *[1] * LAST]
    for number, level in enumerate(levels):
        groups = groups.relabelled(_merged(groups, strictness * level, span))
        if number >= len(levels) - MOVES:
            groups = groups.relabelled(_moved(groups))
    return groups


def _merged(groups: Groups, strictness: float, span: float) -> Ints:
    left, right = groups.neighbours()
    likeness = groups.likeness(left, right)
    ends, others, both = np.concatenate([left, right]), np.concatenate([right, left]), np.tile(likeness, 2)
    order = falling_within(ends, both)
    place = places(ends[order])
    commonplace = np.bincount(ends[order], both[order] * ((place >= 5) & (place < 10)), len(groups)) / 5
    cohesion = groups.cohesion**COHESION
    merit = (likeness - COMMONPLACE * (commonplace[left] + commonplace[right]) / 2) * cohesion[left] * cohesion[right]
    sizes = groups.sizes[left], groups.sizes[right]
    bar = BAR * np.minimum(*sizes) ** SMALL * np.maximum(*sizes) ** LARGE / groups.sizes.mean() ** CROWDING
    bar *= (max(groups.vectors.nnz / len(groups.labels), 1) / 8) ** LONG
    merit += TIE * values_at(groups.group_ties, left, right)
    merit *= _closeness(groups.times[left] - groups.times[right], span)
    merit = np.tile(merit / bar, 2)
    best = best_of_each(ends, merit)
    best = best[merit[best] > strictness]
    best = best[groups.sizes[ends[best]] <= groups.sizes[others[best]]]
    links = tally(ends[best], others[best], (len(groups), len(groups)))
    return connected_components(links, directed=False)[1].astype(np.int64)[groups.labels]


def _closeness(gap: Floats, span: float) -> Floats:
    return 1 - DRIFT * (1 - np.exp(-((gap / span) ** 2)))


def _moved(groups: Groups) -> Ints:
    labels, sizes = groups.labels, groups.sizes
    staying = groups.fit * np.maximum(sizes[labels] - 1, 1) ** POPULAR
    movers, targets, likeness = groups.rivals()
    going = likeness * sizes[targets] ** POPULAR
    best = best_of_each(movers, going)
    best = best[going[best] > np.maximum(staying[movers[best]], FLOOR)]
    moved = np.where(staying < FLOOR, len(groups) + np.arange(len(labels)), labels)
    moved[movers[best]] = targets[best]
    return renumber(moved)
