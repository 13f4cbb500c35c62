"""Naming a theme, and telling how its words changed."""

from dataclasses import dataclass

import numpy as np

from detection.arrays import Floats, Ints
from detection.text.counts import TermCounts
from detection.themes.tracking import Window
from detection.themes.window import FEWEST_POSTS

WORDS = 10


@dataclass(frozen=True)
class Chapter:
    """A theme in one window."""

    start: float
    end: float
    posts: int
    words: tuple[str, ...]
    came: tuple[str, ...]  # among its words, and not among those of the chapter before
    went: tuple[str, ...]


class Wording:
    """Picks the words that some posts use most, and more than posts at large."""

    def __init__(self, counts: TermCounts) -> None:
        self._counts = counts
        uses = counts.matrix.sum(axis=0)
        self._rarity = np.log(1 + counts.matrix.shape[0] / np.maximum(uses, 1))

    def words(self, rows: Ints, weights: Floats, most: int = WORDS) -> tuple[str, ...]:
        said = self._counts.matrix[rows]
        terms, which, uses = np.unique(said.indices, return_inverse=True, return_counts=True)
        merit = np.bincount(which, np.repeat(weights[rows], np.diff(said.indptr))) * self._rarity[terms]
        best = np.argsort(-merit, kind="stable")
        best = best[uses[best] >= min(2, uses.max())][:most]  # one post's word is not the theme's
        return tuple(self._counts.surfaces[term] for term in terms[best])

    def chapters(self, rows: Ints, weights: Floats, windows: list[Window]) -> tuple[Chapter, ...]:
        """A chapter for each window that holds enough of the sorted `rows`."""
        chapters: list[Chapter] = []
        before: tuple[str, ...] = ()
        for window, part in zip(
            windows, np.split(rows, np.searchsorted(rows, [w.rows.stop for w in windows])), strict=False
        ):
            if len(part) >= FEWEST_POSTS:
                # A word that only slips a few places has neither come nor gone.
                now = self.words(part, weights, 2 * WORDS)
                came = tuple(word for word in now[:WORDS] if word not in before)
                went = tuple(word for word in before[:WORDS] if word not in now)
                chapters.append(Chapter(window.start, window.end, len(part), now[:WORDS], came, went))
                before = now
        return tuple(chapters)
