"""Each article's probability of supporting its group's topic."""

import numpy as np

from detection.arrays import DAY, Floats, Ints
from detection.stories.groups import Groups

LEAK = 0.15  # the likeness with which "none of these" competes for an article, as a share of its group's usual
RIVALRY = 0.2  # a rival group's weight, against the article's own
LEAST_SPREAD = 0.8 * DAY  # of the publishing times of what a topic's readers open


def probabilities(groups: Groups, readers: Ints) -> Floats:
    """One step of an absorbing walk: from the article to its own group, to a rival, or out through the leak.

    A step's weight is the square of the article's likeness to the group. `readers` are each article's, in the window.
    """
    articles, _, likeness = groups.rivals
    own, rival = (groups.fit * _currency(groups, readers)) ** 2, np.zeros(len(groups.labels))
    np.maximum.at(rival, articles, likeness**2)
    leak = (LEAK * np.bincount(groups.labels, groups.fit) / groups.sizes)[groups.labels] ** 2 + 1e-6
    return np.where(groups.sizes[groups.labels] > 1, own / (own + RIVALRY * rival + leak), 1)


def _currency(groups: Groups, readers: Ints) -> Floats:
    """Low for an unread article from long before or after those being read: another happening on the same subject."""
    labels, weights = groups.labels, np.sqrt(readers) + 1e-6
    times = groups.evidence.times - groups.times[labels]
    total = np.bincount(labels, weights)
    gaps = (times - (np.bincount(labels, weights * times) / total)[labels]) ** 2
    spread = np.bincount(labels, weights * gaps) / total + LEAST_SPREAD**2
    return np.exp(-gaps / (4 * spread[labels] * (1 + readers)))
