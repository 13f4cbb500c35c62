"""The themes of a week of posts: their words, weight, life and leading posts."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import DAY, Floats, ranked_members
from detection.lifecycle.timeline import Life, Timeline
from detection.sparse import tally, unit_rows
from detection.themes.posts import Posts, post_terms, voices
from detection.themes.tracking import WINDOW, cut_windows, track
from detection.themes.window import FEWEST_POSTS
from detection.themes.wording import Chapter, Wording

HALF_LIFE = DAY / 2  # of a post's part in its theme's weight and words
LEADING = 10
REPEATS = 0.75  # the cosine at which a post says what a better one said


@dataclass(frozen=True)
class Theme:
    words: tuple[str, ...]  # the most telling first
    weight: float  # in posts: a new one of usual influence counts 1
    posts: tuple[int, ...]  # ids
    leading: tuple[int, ...]  # ids, the best first
    engagement: int
    series: tuple[int, ...]  # posts in each step of the timeline
    life: Life
    chapters: tuple[Chapter, ...]


def find_themes(posts: Posts, timeline: Timeline, language: str = "english", hours: int = WINDOW) -> tuple[Theme, ...]:
    """Track the posts within `timeline`, in windows of `hours`. The heaviest theme comes first."""
    posts = posts.between(timeline.edges[0], timeline.edges[-1])
    if not len(posts.ids):
        return ()
    counts = post_terms(posts.texts, language)
    terms, influence, engagement = counts.matrix, posts.influence, posts.engagement
    windows = cut_windows(posts.times, timeline, hours)
    labels = track(terms, posts.times, influence, timeline, windows)

    steps = timeline.steps(posts.times)
    weights = influence / influence.mean() * 0.5 ** ((timeline.edges[-1] - posts.times) / HALF_LIFE)
    wording = Wording(counts)

    rows = np.flatnonzero((labels >= 0) & (np.bincount(labels + 1)[labels + 1] >= FEWEST_POSTS))
    numbers, labels = np.unique(labels[rows], return_inverse=True)
    series = tally(labels, steps[rows], (len(numbers), len(timeline))).toarray()
    lives = timeline.lives(series, np.bincount(steps, minlength=len(timeline)))
    themes = []
    for number, members in enumerate(ranked_members(labels, -rows, len(numbers))):
        own = rows[members]
        weights[own] *= voices(posts.authors[own])
        themes.append(
            Theme(
                words=wording.words(own, weights),
                weight=float(weights[own].sum()),
                posts=tuple(posts.ids[own].tolist()),
                leading=tuple(posts.ids[own[_leading(terms[own], weights[own], engagement[own])]].tolist()),
                engagement=int((posts.likes[own] + posts.comments[own] + posts.reposts[own]).sum()),
                series=tuple(series[number].astype(int).tolist()),
                life=lives[number],
                chapters=wording.chapters(own, influence, windows),
            )
        )
    return tuple(sorted(themes, key=lambda theme: -theme.weight))


def _leading(terms: csr_array, weights: Floats, engagement: Floats) -> list[int]:
    """The rows of posts that are both heard and on the theme, without those that repeat one before them."""
    vectors = unit_rows(terms)
    merit = weights * np.log(np.e + engagement) * (vectors @ (weights @ terms)) ** 0.5
    best = np.argsort(-merit, kind="stable")[: 20 * LEADING]
    repeats = (vectors[best] @ vectors[best].T).toarray() >= REPEATS
    kept: list[int] = []
    for place in range(len(best)):
        if len(kept) < LEADING and not repeats[place, kept].any():
            kept.append(place)
    return best[kept].tolist()
