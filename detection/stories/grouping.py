"""The one grouping, for stories, topics, angles and unmet demand."""

import numpy as np
from scipy.sparse.csgraph import connected_components

from detection.arrays import DAY, Floats, Ints, best_of_each, falling_within, places, renumber
from detection.sparse import nearest, pair_products, row_numbers, strongest, tally, values_at, with_values
from detection.stories.evidence import Evidence, unit_dense
from detection.stories.groups import Groups, dense_products

BAR = 0.19
FIRST = 1.7
ROUNDS = 5
LAST = 2
MOVES = 3
CROWDING = 0.1
COMMONPLACE = 0.4
COHESION = 0.25
SMALL = 0.04
LARGE = 0.07
LONG = 0.05
TIE = 0.5
TIE_MOVE = 3.0
MEANING_MOVE = 3.0
SMOOTH = 3.5
SMOOTH_CROWD = 1.0
POPULAR = 0.07
DRIFT = 0.3
FLOOR = 0.0


def group(evidence: Evidence, strictness: float = 1.0, span: float = 3 * DAY) -> Groups:
    groups = Groups(evidence, np.arange(len(evidence)))
    if not len(evidence):
        return groups
    levels = [*np.geomspace(FIRST, 1, ROUNDS), *[1] * LAST]
    for number, level in enumerate(levels):
        labels = _merged(groups, strictness * level, span)
        groups = Groups(evidence, labels)
        if number >= len(levels) - MOVES:
            groups = Groups(evidence, _moved(groups, span))
    return groups


def _merged(groups: Groups, strictness: float, span: float) -> Ints:
    left, right = groups.neighbours()
    likeness = groups.likeness(left, right)
    ends, others, both = np.concatenate([left, right]), np.concatenate([right, left]), np.tile(likeness, 2)
    order = falling_within(ends, both)
    place = places(ends[order])
    commonplace = np.bincount(ends[order], both[order] * ((place >= 5) & (place < 10)), len(groups)) / 5
    cohesion = np.where(groups.lengths > 0, groups.lengths / groups.sizes, 1) ** COHESION
    merit = (likeness - COMMONPLACE * (commonplace[left] + commonplace[right]) / 2) * cohesion[left] * cohesion[right]
    merit += TIE * values_at(groups.group_ties, left, right)
    merit *= _closeness(groups.times[left] - groups.times[right], span)
    sizes = groups.sizes[left], groups.sizes[right]
    bar = BAR * np.minimum(*sizes) ** SMALL * np.maximum(*sizes) ** LARGE / groups.sizes.mean() ** CROWDING
    bar *= (max(groups.vectors.nnz / len(groups.labels), 1) / 8) ** LONG
    merit = np.tile(merit / bar, 2)
    best = best_of_each(ends, merit)
    best = best[merit[best] > strictness]
    links = tally(ends[best], others[best], (len(groups), len(groups)))
    return connected_components(links, directed=False)[1].astype(np.int64)[groups.labels]


def _closeness(gap: Floats, span: float) -> Floats:
    return 1 - DRIFT * (1 - np.exp(-((gap / span) ** 2)))


def _moved(groups: Groups, span: float) -> Ints:
    labels, sizes = groups.labels, groups.sizes
    movers = np.flatnonzero((sizes[labels] > 1) & (np.diff(groups.vectors.indptr) > 0))
    if not len(movers):
        return labels
    vectors, sums, own = groups.vectors[movers], groups.sums, labels[movers]
    masses, mass = sums.sum(axis=1), vectors.sum(axis=1)
    smoothing = np.exp(SMOOTH) * sizes.mean() ** SMOOTH_CROWD
    prior = smoothing * sums.sum(axis=0) / masses.sum()
    lifts = with_values(sums, np.log1p(sums.data / prior[sums.indices]) * (sizes > 1)[row_numbers(sums)])

    rows = row_numbers(vectors)
    sums.sum_duplicates()
    others = np.maximum(values_at(sums, own[rows], vectors.indices) - vectors.data, 0)
    staying = np.bincount(rows, vectors.data * np.log1p(others / prior[vectors.indices])) / mass
    staying += POPULAR * np.log(sizes[own] - 1) - np.log1p((masses[own] - mass) / smoothing)
    staying += TIE_MOVE * groups.pull(movers, own)

    mover, target = nearest(vectors, lifts, 4)
    tied = strongest(groups.article_steps[movers], 1)
    mover, target = np.concatenate([mover, row_numbers(tied)]), np.concatenate([target, tied.indices])
    elsewhere = (target != own[mover]) & (sizes[target] > 1)
    mover, target = mover[elsewhere], target[elsewhere]
    going = pair_products(vectors, lifts, mover, target) / mass[mover]
    going += POPULAR * np.log(sizes[target]) - np.log1p(masses[target] / smoothing)
    going += TIE_MOVE * groups.pull(movers[mover], target)
    if groups.meanings is not None and groups.evidence.embeddings is not None:
        e = groups.evidence.embeddings[movers]
        staying += MEANING_MOVE * np.vecdot(e, unit_dense(groups.meanings[own] - e))
        going += MEANING_MOVE * dense_products(e, unit_dense(groups.meanings), mover, target)
    best = best_of_each(mover, going)
    best = best[going[best] > np.maximum(staying[mover[best]], FLOOR)]
    best = best[
        pair_products(vectors, groups.centres, mover[best], target[best]) > 0.5 * groups.fit()[movers[mover[best]]]
    ]
    labels = labels.copy()
    labels[movers[mover[best]]] = target[best]
    return renumber(labels)
