"""The query-click graph: which clicks were meant, and which group each row of the log speaks for."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import Flags, Ints, best_of_each, distinct
from detection.sparse import pair_products, row_numbers, scale_rows, strongest, sum_by, tally, values_at, with_values
from detection.stories.evidence import Asked
from detection.topics.inputs import NONE
from detection.topics.log import Log

MOST_QUERIES = 20  # of one article
AGREEING = 3  # readers who make a click meant although query and article share no word
AGREEING_SHARE = 0.05  # of the query's readers
LEADING_SHARE = 0.3  # of a query's readers, from which a group is one that it leads to


@dataclass(frozen=True)
class Asking:
    """One row a query, one column an article."""

    readers: csr_array
    meant: csr_array  # the same, without stray clicks

    @classmethod
    def of(cls, log: Log, query_words: csr_array, article_words: csr_array) -> "Asking":
        """A click is stray where query and article share no word and few readers agree on it."""
        led = np.flatnonzero((log.articles != NONE) & (log.queries != NONE))
        shape, span = (len(log.spellings), article_words.shape[0]), log.readers.max(initial=0) + 1
        pairs = distinct((log.queries[led] * shape[1] + log.articles[led]) * span + log.readers[led]) // span
        readers = tally(pairs // shape[1], pairs % shape[1], shape)
        queries, articles = row_numbers(readers), readers.indices
        agreed = readers.data >= np.maximum(AGREEING, AGREEING_SHARE * readers.sum(axis=1)[queries])
        meant = agreed | (np.diff(article_words.indptr) == 0)[articles]
        meant[~meant] = pair_products(query_words, article_words, queries[~meant], articles[~meant]) > 0
        return cls(readers, with_values(readers, readers.data * meant))

    def by_article(self) -> Asked | None:
        return Asked(strongest(self.meant.T.tocsr(), MOST_QUERIES)) if self.meant.nnz else None

    def words(self, query_words: csr_array) -> csr_array:
        """For each article, the share of its searchers who typed each term, damped where they are few."""
        by_article = self.meant.T.tocsr()
        return scale_rows(by_article, 1 / (by_article.sum(axis=1) + 2)) @ query_words

    def attribute(self, log: Log, labels: Ints, unmet: Flags) -> Ints:
        """Each row's group, or NONE. A search, and a stray click after it, speak for the group that its query finds."""
        by_group = sum_by(labels, self.readers.T.tocsr()).T.tocsr()
        shares = scale_rows(by_group, 1 / np.maximum(self.readers.sum(axis=1), 1))
        shares.sum_duplicates()
        queries = row_numbers(shares)
        best = best_of_each(queries, shares.data)
        best = best[(shares.data[best] > 0.5) & ~unmet[queries[best]]]
        leads_to = np.full(len(log.spellings) + 1, NONE)  # the spare last place answers for NONE
        leads_to[queries[best]] = shares.indices[best]

        groups, wanted = np.append(labels, NONE)[log.articles], leads_to[log.queries]
        doubtful = np.flatnonzero((groups != wanted) & (groups != NONE) & (log.queries != NONE))
        asked = log.queries[doubtful]
        stray = values_at(self.meant, asked, log.articles[doubtful]) == 0
        stray &= values_at(shares, asked, groups[doubtful]) < LEADING_SHARE
        groups[doubtful[stray]] = wanted[doubtful[stray]]
        return np.where(log.clicks, groups, wanted)
