"""Each article's probability of belonging to its group."""

import numpy as np

from detection.arrays import Floats
from detection.stories.groups import Groups

LEAK = 0.05  # the likeness with which "none of these" competes for every article
SHARPNESS = 2.0


def probabilities(groups: Groups) -> Floats:
    """One step of an absorbing walk: from the article to its own group, to a rival, or out through the leak.

    A step's weight is a power of the article's likeness to the group, by words, meaning and readers' steps.
    """
    articles, _, likeness = groups.rivals
    own, rival = groups.fit**SHARPNESS, np.zeros(len(groups.labels))
    np.maximum.at(rival, articles, likeness**SHARPNESS)
    return np.where(groups.sizes[groups.labels] > 1, own / (own + 0.5 * rival + LEAK**SHARPNESS), 1)
