"""What the grouping knows about each article: its words, its date, and what readers and an embedding add."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from detection.arrays import Floats, Ints
from detection.sparse import row_numbers, scale_rows, strongest, sum_by, unit_rows, with_values
from detection.text.bags import bags_of
from detection.text.headlines import without_publisher
from detection.topics.inputs import Articles

TITLE_WEIGHT = 2.0  # a word of the headline, in words of the text
MOST_TERMS = 48
UNSEEN = 10  # imagined further groups, so that on a tiny site a word in every article still counts
SIZE_POWER = 0.4
REPEAT_BONUS = 0.3
SOFTEN = 0.9
LONE = 1.0


@dataclass(frozen=True)
class Ties:
    """Readers' steps between articles, through a query that leads to both or within a visit."""

    steps: csr_array  # one row and one column an article
    when: Floats  # one row an article: its steps in each spell of time


@dataclass(frozen=True)
class Evidence:
    terms: csr_array  # one row an article: damped counts
    times: Floats
    embeddings: NDArray[np.float32] | None = None  # centred, of length 1 or 0
    ties: Ties | None = None

    def __len__(self) -> int:
        return len(self.times)

    def vectors(self, labels: Ints) -> csr_array:
        """Unit tf-idf vectors, where a term is rare if few *groups* use it.

        Counted by articles, the name in a story of two hundred would be among the commonest words, and weigh least.
        A term's number of groups is the perplexity of its spread over them, so that a stray use adds little.
        """
        sizes, width = np.bincount(labels), self.terms.shape[1]
        used = sum_by(labels, with_values(self.terms, np.ones(self.terms.nnz)))
        uses = used.data * (sizes**SIZE_POWER)[row_numbers(used)]
        shares = uses / np.bincount(used.indices, uses, width)[used.indices]
        entropy = np.bincount(used.indices, -shares * np.log(shares), width)
        articles = np.maximum(np.bincount(used.indices, used.data, width), 1)
        by_group, by_article = np.log(len(sizes) + UNSEEN) - entropy, np.log((len(labels) + UNSEEN) / articles)
        rarity = np.maximum(by_group + REPEAT_BONUS * (by_group - by_article), 0.01) ** SOFTEN
        rarity *= np.where(articles > 1, 1, LONE)
        return unit_rows(with_values(self.terms, self.terms.data * rarity[self.terms.indices]))


def describe(articles: Articles, language: str, queries: Sequence[str] = ()) -> tuple[Evidence, csr_array, csr_array]:
    """The articles' evidence from their text, then their term counts, and those of `queries` in the same columns."""
    size = len(articles.ids)
    bags = bags_of([*map(without_publisher, articles.titles), *articles.leads, *queries], language)
    titles, leads = bags[:size], bags[size : 2 * size]
    counts = scale_rows(titles, np.where(np.diff(leads.indptr) > 0, TITLE_WEIGHT, 1)) + leads
    return Evidence(telling_terms(counts), articles.published, _centred(articles.embeddings)), counts, bags[2 * size :]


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
