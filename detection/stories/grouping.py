"""The one grouping, for stories, topics, angles and unmet demand.

Every article starts alone. In each round every group joins its likest neighbour if the odds favour that, and then
articles move to the group that they fit best.
"""

import numpy as np
from scipy.sparse.csgraph import connected_components

from detection.arrays import DAY, Floats, Ints, best_of_each, renumber
from detection.sparse import tally
from detection.stories.evidence import Evidence
from detection.stories.groups import Groups
from detection.stories.odds import same_story_odds

LEVELS = (2, 1.5, 1, 0.5, *[0] * 8)  # the least log odds in each round, so that the surest merges come first
FIRST_MOVE = 3  # the round from which groups are large enough to judge their articles
SETTLED = 0.002  # the share of articles that may still change groups in the last round

POPULAR = 0.11  # the power of a group's size in its pull on an article
STRAY = 0.065  # an article less like its group than this leaves it
DRIFT = 0.7  # the most of a likeness that distance in time takes away
WIDTH = 5.0  # of that fall, in variances of the two sides' publishing times


def group(evidence: Evidence, doubt: float = 0, span: float = DAY) -> Groups:
    """`doubt` is taken off the log odds of every merge. `span` is a story's spread in time, until its articles show."""
    groups = Groups(evidence, np.arange(len(evidence)))
    for number, level in enumerate(LEVELS if len(evidence) > 1 else ()):
        before = groups
        groups = groups.relabelled(_merged(groups, doubt + level, span))
        if number >= FIRST_MOVE:
            groups = groups.relabelled(_moved(groups, span))
        if level == 0 and _changed(before, groups) <= SETTLED:
            break
    return groups


def _merged(groups: Groups, least: float, span: float) -> Ints:
    left, right = groups.neighbours
    spread = _spread(groups, span)
    closeness = _closeness(groups.times[left] - groups.times[right], spread[left] + spread[right])
    ends, others = np.concatenate([left, right]), np.concatenate([right, left])
    odds = same_story_odds(groups, ends, others, np.tile(groups.likeness * closeness, 2))
    upward = groups.sizes[ends] <= groups.sizes[others]  # or one stray article could chain two stories
    clear = np.flatnonzero((odds > least) & upward)
    best = clear[best_of_each(ends[clear], odds[clear])]
    links = tally(ends[best], others[best], (len(groups), len(groups)))
    return connected_components(links, directed=False)[1].astype(np.int64)[groups.labels]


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


def _changed(before: Groups, after: Groups) -> float:
    """The share of articles that are not with the main part of their group."""
    together = tally(after.labels, before.labels, (len(after), len(before)))
    return 1 - together.max(axis=1).sum() / len(after.labels)


def _spread(groups: Groups, span: float) -> Floats:
    """The variance of each group's publishing times: near span² for one article, and never under a few hours'."""
    squares = np.bincount(groups.labels, (groups.evidence.times - groups.times[groups.labels]) ** 2)
    return (squares + span**2 / 2) / (groups.sizes - 0.5) + (span / 8) ** 2


def _closeness(gap: Floats, variance: Floats) -> Floats:
    return 1 - DRIFT * (1 - np.exp(-(gap**2) / variance / WIDTH))
