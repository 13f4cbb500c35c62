"""Posts, their terms, and the five features that steer MF-LDA (Du et al. 2020; the formulas are ours)."""

import html
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from detection.arrays import Floats, Ints
from detection.sparse import with_values
from detection.text.counts import TermCounts, count_terms

_NOT_PROSE = re.compile(r"https?://\S+|\bwww\.\S+|(?<!\w)@[\w.@-]+|\b[RM]T\b")
_PREFIXED = re.compile(r"(?<![\w-])[a-zA-Z]{1,3}-[^\W\d_]{3,}(?![\w-])")


@dataclass(frozen=True)
class Posts:
    """Columns of equal length, one row a post, in any order. An unknown number is 0."""

    ids: Ints
    times: Floats
    texts: Sequence[str]
    likes: Ints
    comments: Ints
    reposts: Ints
    followers: Ints
    authors: Ints  # any number that tells them apart

    def between(self, start: float, end: float) -> "Posts":
        """The posts from `start` and before `end`, oldest first."""
        rows = np.lexsort((self.ids, self.times))
        rows = rows[(start <= self.times[rows]) & (self.times[rows] < end)]
        numbers = (self.likes, self.comments, self.reposts, self.followers, self.authors)
        return Posts(self.ids[rows], self.times[rows], [self.texts[row] for row in rows], *(n[rows] for n in numbers))

    @property
    def engagement(self) -> Floats:
        """Likes, comments and reposts as one number, each by the effort that it takes."""
        return self.likes + 2.0 * self.comments + 3.0 * self.reposts

    @property
    def influence(self) -> Floats:
        """Attention times authority, both damped so that no one post or celebrity makes a theme."""
        return (1 + np.log1p(self.engagement)) * (1 + np.log1p(self.followers))


def post_weights(influence: Floats, ages: Floats) -> Floats:
    """Weights of mean 1 for a window's posts. One that is a whole window old (an age of 1) counts half."""
    weights = influence * 0.5**ages
    return weights / weights.mean()


def voices(authors: Ints) -> Floats:
    """What each post counts for, so that one author's n posts count √n and a bot makes no theme lead.

    >>> voices(np.array([7, 7, 7, 7, 8, 0, 0])).tolist()
    [0.5, 0.5, 0.5, 0.5, 1.0, 1.0, 1.0]
    """
    _, author, posts = np.unique(authors, return_inverse=True, return_counts=True)
    return np.where(authors == 0, 1, posts[author] ** -0.5)


def rise(now: Floats, before: Floats) -> Floats:
    """A lift from 1 to 2 for each term, by how far its share of uses rose against the window before."""
    expected = before * now.sum() / before.sum() if before.any() else now
    return 1 + np.maximum(now - expected, 0) / (now + expected + 5)


def post_terms(texts: Sequence[str], language: str) -> TermCounts:
    """Which terms each post has, without links, handles and lone letters. "Co-pilot" and "copilot" are one term."""
    hyphenated: Counter[str] = Counter()

    def close_up(word: re.Match[str]) -> str:
        hyphenated[word[0]] += 1
        return word[0].replace("-", "")

    counts = count_terms([_PREFIXED.sub(close_up, _NOT_PROSE.sub(" ", html.unescape(t))) for t in texts], language)
    spelling = {word.replace("-", "").lower(): word for word, _ in reversed(hyphenated.most_common())}
    telling = np.array([len(term) > 1 and not term.isdigit() for term in counts.terms], dtype=float)
    return TermCounts(
        with_values(counts.matrix, telling[counts.matrix.indices]),
        counts.terms,
        tuple(spelling.get(surface.lower(), surface) for surface in counts.surfaces),
    )
