"""The sides of a large story."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import Ints, count_distinct, ranked_members
from detection.sparse import own_columns, row_numbers, with_values
from detection.stories.evidence import Evidence
from detection.stories.grouping import group
from detection.text.headlines import without_publisher
from detection.topics.inputs import NONE, Articles
from detection.topics.log import Log
from detection.topics.results import Angle

LARGE = 6  # articles
MOST_ANGLES = 6
COMMON = 0.5  # a term in more than this share of a topic's articles names the topic, and tells no angle apart


def find_angles(
    members: Sequence[Ints], evidence: Evidence, articles: Articles, window: Log
) -> list[tuple[Angle, ...]]:
    """For each topic's articles, its most read angles: none unless it has at least two."""
    angles: list[list[Angle]] = [[] for _ in members]
    large = [n for n, rows in enumerate(members) if len(rows) >= LARGE]
    if large:
        rows = np.concatenate([members[n] for n in large])
        topics = np.repeat(large, [len(members[n]) for n in large])
        groups = group(Evidence(_own_terms(evidence.terms[rows], topics), evidence.times[rows], one_affair=True))
        angle_of = np.full(len(evidence) + 1, NONE)  # the spare last place answers for NONE
        angle_of[rows] = groups.labels
        readers = count_distinct(angle_of[window.articles] + 1, window.readers, len(groups) + 1)[1:]
        sides = ranked_members(groups.labels, groups.fit, len(groups))
        for number in np.lexsort((-groups.sizes, -readers)).tolist():
            side = rows[sides[number]]
            title = next(filter(None, (articles.titles[row] for row in side.tolist())), "")
            if len(side) > 1 and title:
                angle = Angle(without_publisher(title), tuple(articles.ids[side].tolist()), int(readers[number]))
                angles[topics[sides[number][0]]].append(angle)
    return [tuple(found[:MOST_ANGLES]) if len(found) > 1 else () for found in angles]


def _own_terms(terms: csr_array, topics: Ints) -> csr_array:
    """Each topic gets columns of its own, so that one grouping serves all and no angle spans two."""
    terms = own_columns(terms, topics)
    shares = np.bincount(terms.indices)[terms.indices] / np.bincount(topics)[topics[row_numbers(terms)]]
    return with_values(terms, terms.data * (shares <= COMMON))
