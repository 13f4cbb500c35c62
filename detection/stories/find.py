"""Every article in exactly one story."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from detection.arrays import ranked_members
from detection.sparse import sum_by
from detection.stories.grouping import group
from detection.stories.vectors import text_vectors
from detection.topics.inputs import Articles


@dataclass(frozen=True)
class Story:
    title: str  # the headline of its first article
    articles: tuple[int, ...]  # ids, the most central first
    phrases: tuple[str, ...]
    reprints: Mapping[int, int]  # a reprint's id -> its original's, both among `articles`


def find_stories(articles: Articles, as_of: float, language: str = "english") -> tuple[Story, ...]:
    """Group the articles published before `as_of`, largest story first."""
    articles = articles.where(articles.published < as_of)
    vectors = text_vectors(articles, language)
    labels = group(vectors)
    sums = sum_by(labels, vectors)
    stories = [
        Story(articles.titles[rows[0]], tuple(articles.ids[rows].tolist()), (), {})
        for rows in ranked_members(labels, np.asarray((vectors * sums[labels]).sum(axis=1)), sums.shape[0])
    ]
    return tuple(sorted(stories, key=lambda story: -len(story.articles)))
