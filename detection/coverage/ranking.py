"""The stories and terms of a window by their TF*PDF weight, and each story's weight through time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import Floats, Ints
from detection.coverage.tfpdf import tf_pdf
from detection.lifecycle.timeline import Life, Timeline
from detection.sparse import sum_by, tally
from detection.stories import Story
from detection.text.counts import count_terms
from detection.topics.inputs import Articles

TERMS, STORY_TERMS = 30, 20


@dataclass(frozen=True)
class RankedStory:
    story: Story
    born: float  # when its first article was published
    weights: Floats  # over the window that ends with each step, from the step of `born` on; the last is its weight now
    life: Life
    terms: tuple[str, ...]  # the commonest in its headlines


@dataclass(frozen=True)
class Coverage:
    stories: tuple[RankedStory, ...]  # those with an article in the window, heaviest first
    terms: tuple[tuple[str, float], ...]  # the heaviest words of the window's headlines


def topic_index(weights: Floats, base: float) -> Floats:
    """Like a stock index: 100 at `base`, which is the story's weight in its first period."""
    return 100 * weights / base


def rank_coverage(
    stories: Sequence[Story], articles: Articles, timeline: Timeline, window: float, language: str = "english"
) -> Coverage:
    """Weigh `stories`, which between them hold each of `articles` once. All were published within `timeline`."""
    if not stories:
        return Coverage((), ())
    story_of = {article: number for number, story in enumerate(stories) for article in story.articles}
    order = np.argsort(articles.published, kind="stable")
    times, sources = articles.published[order], np.unique(articles.sources[order], return_inverse=True)[1]
    labels = np.array([story_of[article] for article in articles.ids[order].tolist()])
    recent = slice(int(np.searchsorted(times, timeline.edges[-1] - window)), None)
    listed = np.unique(labels[recent])

    weights = _weights_by_step(labels, sources, times, listed, timeline, window)
    steps = timeline.steps(times)
    attention = tally(labels, steps, (len(stories), len(timeline)))[listed].toarray()
    lives = timeline.lives(attention, np.bincount(steps, minlength=len(timeline)))
    firsts = np.unique(labels, return_index=True)[1][listed]

    words = count_terms([articles.titles[row] for row in order], language)
    said = sum_by(labels, words.matrix)[listed]
    ranked = [
        RankedStory(
            stories[story],
            float(times[first]),
            weights[row, steps[first] :],
            lives[row],
            _commonest(said, row, words.terms),
        )
        for row, (story, first) in enumerate(zip(listed, firsts, strict=True))
    ]
    ranked.sort(key=lambda story: (-story.weights[-1], -story.born))
    heft = tf_pdf(words.matrix[recent], sources[recent])
    telling = [
        term for term in np.argsort(-heft, kind="stable")[: 2 * TERMS] if heft[term] and len(words.terms[term]) > 1
    ]
    return Coverage(tuple(ranked), tuple((words.surfaces[term], float(heft[term])) for term in telling[:TERMS]))


def _weights_by_step(
    labels: Ints, sources: Ints, times: Floats, listed: Ints, timeline: Timeline, window: float
) -> Floats:
    """TF*PDF with stories for terms, for each `listed` story and step. `times` are sorted."""
    members = tally(np.arange(len(labels)), labels, (len(labels), int(labels.max()) + 1))
    ends = timeline.edges[1:]
    starts = ends - window
    starts[:-1] = np.minimum(starts, timeline.edges[:-1])[:-1]  # a window under an hour would miss first articles
    weights = np.zeros((len(listed), len(timeline)))
    for step, (start, end) in enumerate(zip(*np.searchsorted(times, [starts, ends]), strict=True)):
        if end > start:
            weights[:, step] = tf_pdf(members[start:end], sources[start:end])[listed]
    return weights


def _commonest(counts: csr_array, row: int, terms: Sequence[str]) -> tuple[str, ...]:
    own = slice(counts.indptr[row], counts.indptr[row + 1])
    return tuple(
        terms[term] for term in counts.indices[own][np.argsort(-counts.data[own], kind="stable")[:STORY_TERMS]]
    )
