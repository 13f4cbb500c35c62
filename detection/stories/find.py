"""Every article in exactly one story."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from detection.arrays import DAY, ranked_members
from detection.stories.evidence import describe
from detection.stories.grouping import group
from detection.stories.reprints import originals
from detection.text.headlines import without_publisher
from detection.text.phrases import key_phrases
from detection.topics.inputs import Articles

NEWER = 1e-3  # of equally central articles, as a daily column's are, the newest gives the title
SPAN = 2 * DAY  # the press follows a happening up for longer than readers stay with it


@dataclass(frozen=True)
class Story:
    title: str  # the headline of its first article
    articles: tuple[int, ...]  # ids, the most central first
    phrases: tuple[str, ...]
    reprints: Mapping[int, int]  # a reprint's id -> its original's, both among `articles`


def find_stories(articles: Articles, as_of: float, language: str = "english") -> tuple[Story, ...]:
    """Group the articles published before `as_of`, largest story first."""
    articles = articles.where(articles.published < as_of).by_date()
    groups = group(describe(articles, language)[0], span=SPAN)
    merit = groups.fit + np.linspace(0, NEWER, len(articles.ids))
    members = sorted(ranked_members(groups.labels, merit, len(groups)), key=len, reverse=True)
    titles = [[articles.titles[row] for row in rows.tolist()] for rows in members]
    return tuple(
        Story(without_publisher(headlines[0]), tuple(articles.ids[rows].tolist()), phrases, originals(articles, rows))
        for rows, headlines, phrases in zip(members, titles, key_phrases(titles, language), strict=True)
    )
