"""The themes of a week of posts: their words, weight, life and leading posts."""

from dataclasses import dataclass

import numpy as np

from detection.arrays import DAY, ranked_members
from detection.lifecycle.timeline import Life, Timeline
from detection.sparse import tally, unit_rows
from detection.themes.posts import Posts, post_terms
from detection.themes.tracking import WINDOW, cut_windows, track
from detection.themes.window import FEWEST_POSTS
from detection.themes.wording import Chapter, Wording

HALF_LIFE = DAY / 2  # of a post's part in its theme's weight and words


@dataclass(frozen=True)
class Theme:
    words: tuple[str, ...]  # the most telling first
    weight: float  # in posts: a new one of usual influence counts 1
    posts: tuple[int, ...]  # ids, the leading one first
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
        said = terms[own]
        # A leading post is both heard and on the theme.
        merit = weights[own] * np.log(np.e + engagement[own]) * (unit_rows(said) @ (weights[own] @ said)) ** 0.5
        themes.append(
            Theme(
                words=wording.words(own, weights),
                weight=float(weights[own].sum()),
                posts=tuple(posts.ids[own[np.argsort(-merit, kind="stable")]].tolist()),
                engagement=int((posts.likes[own] + posts.comments[own] + posts.reposts[own]).sum()),
                series=tuple(series[number].astype(int).tolist()),
                life=lives[number],
                chapters=wording.chapters(own, influence, windows),
            )
        )
    return tuple(sorted(themes, key=lambda theme: -theme.weight))
