"""What the grouping knows about each article: its words, its date, and what readers and an embedding add."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from detection.arrays import DAY, WEEK, Flags, Floats, Ints
from detection.sparse import row_numbers, scale_rows, strongest, sum_by, unit_rows, with_values
from detection.text.bags import bags_of
from detection.text.headlines import without_publisher
from detection.topics.inputs import Articles

TITLE_WEIGHT = 2.0  # a word of the headline, in words of the text
NAMES = 0.4  # how much more a name weighs than a common word: who and where tell like happenings apart
MOST_TERMS = 48
UNSEEN = 10  # imagined further groups, so that on a tiny site a word in every article still counts
SOFTEN, SHARPEN = 0.75, 2.0  # the power of a term's rarity, among stories and within one
TIMELY = 0.5  # and of how much its articles bunch in time
EVEN_USES = 3.0  # imagined further uses of each term, spread evenly in time
ASKED_POWER = 0.8  # of a query's readers


@dataclass(frozen=True)
class Asked:
    """The queries that led to each article."""

    readers: csr_array  # one row an article, one column a query

    @cached_property
    def searchers(self) -> Floats:
        return self.readers.sum(axis=1)

    @cached_property
    def units(self) -> csr_array:
        return unit_rows(self.readers.power(ASKED_POWER))


@dataclass(frozen=True)
class Visits:
    """Readers' steps between articles."""

    steps: csr_array  # one row and one column an article
    when: Floats  # one row an article: its steps in each spell of time


@dataclass(frozen=True)
class Reading:
    """One value an article."""

    readers: Ints  # in the window
    clicks: Ints  # in the window and its baseline
    titled: Flags
    undated: Flags  # its time is only its first click, which may have come years after it was published


@dataclass(frozen=True)
class Evidence:
    terms: csr_array  # one row an article: damped counts
    times: Floats
    embeddings: NDArray[np.float32] | None = None  # centred, of length 1 or 0
    reading: Reading | None = None
    asked: Asked | None = None
    visits: Visits | None = None
    one_affair: bool = False  # the articles are known to belong together, and it is their parts that are sought

    def __len__(self) -> int:
        return len(self.times)

    def vectors(self, labels: Ints) -> csr_array:
        """Unit tf-idf vectors, where a term is rare if few *groups* use it.

        Counted by articles, the name in a story of two hundred would be among the commonest words, and weigh least.
        A term's number of groups is the perplexity of its spread over them, so that a stray use adds little.
        Within one affair that name tells no part from another, so there it is articles that count.
        """
        used, width = self._used if self.one_affair else sum_by(labels, self._used), self.terms.shape[1]
        shares = used.data / np.bincount(used.indices, used.data, width)[used.indices]
        entropy = np.bincount(used.indices, -shares * np.log(shares), width)
        power = SHARPEN if self.one_affair else SOFTEN
        rarity = (np.log(used.shape[0] + UNSEEN) - entropy) ** power * self._timeliness
        return unit_rows(with_values(self.terms, self.terms.data * rarity[self.terms.indices]))

    @cached_property
    def _used(self) -> csr_array:
        return with_values(self.terms, np.ones(self.terms.nnz))

    @cached_property
    def _timeliness(self) -> Floats:
        """Above 1 for a term whose articles bunch in time, as the words of a happening do."""
        newest = self.times.max(initial=0)
        ages = (np.minimum(newest - self.times, 2 * WEEK) / DAY)[row_numbers(self.terms)]
        uses, total, squares = (np.bincount(self.terms.indices, ages**n, self.terms.shape[1]) for n in (0, 1, 2))
        overall = ages.var() if len(ages) else 0
        own = (squares - total**2 / uses.clip(1) + EVEN_USES * overall) / (uses.clip(1) - 1 + EVEN_USES)
        return np.maximum((overall + 0.25) / (own + 0.25), 1) ** TIMELY


def describe(articles: Articles, language: str, queries: Sequence[str] = ()) -> tuple[Evidence, csr_array, csr_array]:
    """The articles' evidence from their text, then their term counts, and those of `queries` in the same columns."""
    size = len(articles.ids)
    bags = bags_of([*map(without_publisher, articles.titles), *articles.leads], queries, language)
    titles, leads = bags.counts[:size], bags.counts[size : 2 * size]
    counts = scale_rows(titles, np.where(np.diff(leads.indptr) > 0, TITLE_WEIGHT, 1)) + leads
    terms = telling_terms(counts)
    terms = with_values(terms, terms.data * (1 + NAMES * (bags.names[terms.indices] - 0.5)))
    return Evidence(terms, articles.published, _centred(articles.embeddings)), counts, bags.counts[2 * size :]


def telling_terms(counts: csr_array) -> csr_array:
    """Damped counts of the terms that say most about each row."""
    rarity = np.log((counts.shape[0] + UNSEEN) / np.bincount(counts.indices).clip(1))
    kept = strongest(with_values(counts, np.log1p(counts.data) * rarity[counts.indices]), MOST_TERMS)
    return with_values(kept, kept.data / rarity[kept.indices])


def _centred(embeddings: NDArray[np.float32] | None) -> NDArray[np.float32] | None:
    """Some models put all texts in one narrow cone. Without what all share, unrelated articles are near cosine 0."""
    if embeddings is None or not embeddings.any():
        return None
    known = np.count_nonzero(embeddings, axis=1) > 0
    common = embeddings.sum(axis=0) / np.float32(known.sum() + 2)
    return unit_dense((embeddings - common) * known[:, None])


def unit_dense(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), np.float32(1e-9))
