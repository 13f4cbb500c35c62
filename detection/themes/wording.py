"""Naming a theme, and telling how its words changed."""

from dataclasses import dataclass

import numpy as np

from detection.arrays import Floats, Ints
from detection.text.counts import TermCounts
from detection.themes.tracking import Window
from detection.themes.window import FEWEST_POSTS

WORDS = 10
EVIDENCE = 3  # posts: those that have a word that came, or that would have had one that went
SHIFT = 2.5  # how many times over a word's share of the posts must rise or fall


@dataclass(frozen=True)
class Chapter:
    """A theme in one window."""

    start: float
    end: float
    posts: int
    words: tuple[str, ...]
    came: tuple[str, ...]  # among its words, and far commoner than in the chapter before
    went: tuple[str, ...]  # among the words of the chapter before, and far rarer now


class Wording:
    """Picks the words that some posts use most, and more than posts at large."""

    def __init__(self, counts: TermCounts) -> None:
        self._counts = counts
        uses = counts.matrix.sum(axis=0)
        self._rarity = np.log(1 + counts.matrix.shape[0] / np.maximum(uses, 1))

    def words(self, rows: Ints, weights: Floats) -> tuple[str, ...]:
        return self._written(self._telling(rows, weights)[0])

    def chapters(self, rows: Ints, weights: Floats, windows: list[Window]) -> tuple[Chapter, ...]:
        """A chapter for each window that holds enough of the sorted `rows`. In the first, every word came."""
        chapters: list[Chapter] = []
        before: list[int] = []
        were: dict[int, float] = {}
        parts = np.split(rows, np.searchsorted(rows, [window.rows.stop for window in windows]))
        for window, part in zip(windows, parts, strict=False):
            if len(part) < FEWEST_POSTS:
                continue
            now, are = self._telling(part, weights)
            came = _ahead(now, are, were, len(part)) if chapters else now
            went = _ahead(before, were, are, len(part))
            chapters.append(Chapter(window.start, window.end, len(part), *map(self._written, (now, came, went))))
            before, were = now, are
        return tuple(chapters)

    def _telling(self, rows: Ints, weights: Floats) -> tuple[list[int], dict[int, float]]:
        """The best terms of some posts, and the share of them that has each of their terms."""
        said = self._counts.matrix[rows]
        terms, which, uses = np.unique(said.indices, return_inverse=True, return_counts=True)
        merit = np.bincount(which, np.repeat(weights[rows], np.diff(said.indptr))) * self._rarity[terms]
        best = np.argsort(-merit, kind="stable")
        best = best[uses[best] >= min(2, uses.max())][:WORDS]  # one post's word is not the theme's
        return terms[best].tolist(), dict(zip(terms.tolist(), (uses / len(rows)).tolist(), strict=True))

    def _written(self, terms: list[int]) -> tuple[str, ...]:
        return tuple(self._counts.surfaces[term] for term in terms)


def _ahead(terms: list[int], high: dict[int, float], low: dict[int, float], posts: int) -> list[int]:
    """The `terms` whose share in `high` is well above that in `low`, and enough to show among so many `posts`."""
    return [term for term in terms if high[term] >= max(SHIFT * low.get(term, 0), (EVIDENCE - 0.5) / posts)]
