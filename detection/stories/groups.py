"""Articles under one labelling, and how alike the groups are by words, meaning, queries and visits."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from detection.arrays import Floats, Ints
from detection.sparse import (
    dense_products,
    nearest,
    pair_products,
    row_numbers,
    scale_rows,
    strongest,
    tally,
    values_at,
)
from detection.stories.centres import Centres
from detection.stories.evidence import ASKED_POWER, Evidence, unit_dense

FLATTEN = 0.67  # the power of a term's weight in a centre
NEIGHBOURS, RIVALS = 6, 3
PROBES = 16  # a group's strongest terms, by which its neighbours are sought
MEANING = 0.5  # the embedding's part of a likeness
MEANING_POWER = 2.0  # brings an embedding's cosine to the scale of the words'
ASKED = 0.7  # the part of shared queries, where both sides have many searchers
FEW_SEARCHERS = 10.0
UNDATED = 0.25  # taken off the likeness of words where one side may be from the archive
CURRENT = 20  # readers who halve that doubt
TIE = 0.8  # the likeness of two groups where every step from one leads to the other
FEW_STEPS = 4.0  # added to a group's steps, so that one reader's wandering ties nothing


class Groups:
    def __init__(self, evidence: Evidence, labels: Ints) -> None:
        self.evidence, self.labels = evidence, labels
        self.sizes = np.bincount(labels)
        self.vectors = evidence.vectors(labels)
        self.words = Centres(self.vectors, labels, FLATTEN)

    def __len__(self) -> int:
        return len(self.sizes)

    def relabelled(self, labels: Ints) -> "Groups":
        return self if np.array_equal(labels, self.labels) else Groups(self.evidence, labels)

    @cached_property
    def times(self) -> Floats:
        return np.bincount(self.labels, self.evidence.times) / self.sizes

    @cached_property
    def readers(self) -> Floats:
        reading = self.evidence.reading
        return np.bincount(self.labels, reading.readers).astype(float) if reading else np.zeros(len(self))

    @cached_property
    def neighbours(self) -> tuple[Ints, Ints]:
        """Pairs of groups worth comparing, once each, the one with fewer terms first."""
        left, right = nearest(strongest(self.words.units, PROBES), self.words.units, NEIGHBOURS + 1)
        if self.evidence.visits:
            tied = strongest(self._steps, 3)
            left, right = np.concatenate([left, row_numbers(tied)]), np.concatenate([right, tied.indices])
        terms = np.diff(self.words.units.indptr) * len(self) + np.arange(len(self))
        swap, apart = terms[left] > terms[right], left != right
        pairs = tally(np.where(swap, right, left)[apart], np.where(swap, left, right)[apart], (len(self), len(self)))
        return row_numbers(pairs), pairs.indices.astype(np.int64)

    @cached_property
    def likeness(self) -> Floats:
        """Of `neighbours`: the cosine of their words, blended with those of embeddings and queries, plus their tie."""
        left, right = self.neighbours
        likeness = pair_products(self.words.units, self.words.units, left, right)
        if reading := self.evidence.reading:
            undated = np.bincount(self.labels, reading.undated) / self.sizes
            undated *= CURRENT / (CURRENT + self.readers)
            likeness *= 1 - UNDATED * np.maximum(undated[left], undated[right])
        if self.evidence.embeddings is not None:
            meanings = unit_dense(self._meanings)
            likeness = _with_meaning(likeness, dense_products(meanings, meanings, left, right))
        if self.evidence.asked:
            shared = pair_products(self._queries.units, self._queries.units, left, right)
            likeness = _with_queries(likeness, shared, self._searchers[left], self._searchers[right])
        return likeness + self._tie(left, right)

    def _tie(self, left: Ints, right: Ints) -> Floats:
        """Of pairs of groups: readers' steps between them beyond chance, as a share of those of the one with fewer."""
        if not self.evidence.visits:
            return np.zeros(len(left))
        steps, when = values_at(self._steps, left, right), self._when
        tied, totals, tie = np.flatnonzero(steps > 1), when.sum(axis=1), np.zeros(len(left))
        left, right = left[tied], right[tied]
        chance = dense_products(when, when / np.maximum(when.sum(axis=0), 1), left, right)
        excess = np.maximum(steps[tied] - chance - np.sqrt(chance + 1), 0)
        tie[tied] = TIE * excess / (np.maximum(np.minimum(totals[left], totals[right]) - chance, excess) + FEW_STEPS)
        return tie

    @cached_property
    def fit(self) -> Floats:
        """Each article's likeness to the rest of its group; 0 where it is alone."""
        fit = self.words.fit(self.vectors)
        if (own := self.evidence.embeddings) is not None:
            fit = _with_meaning(fit, np.vecdot(own, unit_dense(self._meanings[self.labels] - own)))
        if asked := self.evidence.asked:
            others = self._searchers[self.labels] - asked.searchers
            fit = _with_queries(fit, self._queries.fit(asked.units), asked.searchers, others)
        return fit * (self.sizes[self.labels] > 1)

    @cached_property
    def rivals(self) -> tuple[Ints, Ints, Floats]:
        """Articles that are in a group, other groups that are like them, and how alike. Lone articles take no part."""
        grouped = (self.sizes > 1).astype(float)
        articles, groups = nearest(
            scale_rows(self.vectors, grouped[self.labels]), scale_rows(self.words.units, grouped), RIVALS
        )
        other = groups != self.labels[articles]
        articles, groups = articles[other], groups[other]
        likeness = pair_products(self.vectors, self.words.units, articles, groups)
        if (own := self.evidence.embeddings) is not None:
            likeness = _with_meaning(likeness, dense_products(own, unit_dense(self._meanings), articles, groups))
        if asked := self.evidence.asked:
            shared = pair_products(asked.units, self._queries.units, articles, groups)
            likeness = _with_queries(likeness, shared, asked.searchers[articles], self._searchers[groups])
        return articles, groups, likeness

    @cached_property
    def _members(self) -> csr_array:
        return tally(self.labels, np.arange(len(self.labels)), (len(self), len(self.labels)))

    @cached_property
    def _meanings(self) -> NDArray[np.float32]:
        return self._members.astype(np.float32) @ self.evidence.embeddings

    @cached_property
    def _queries(self) -> Centres:
        assert self.evidence.asked
        return Centres(self.evidence.asked.readers, self.labels, ASKED_POWER)

    @cached_property
    def _searchers(self) -> Floats:
        return self._queries.sums.sum(axis=1)

    @cached_property
    def _steps(self) -> csr_array:
        """Between different groups, whichever way round."""
        assert self.evidence.visits
        steps = self.evidence.visits.steps
        left, right = self.labels[row_numbers(steps)], self.labels[steps.indices]
        apart = left != right
        between = tally(left[apart], right[apart], (len(self), len(self)), steps.data[apart])
        return between.maximum(between.T).tocsr()

    @cached_property
    def _when(self) -> Floats:
        assert self.evidence.visits
        return self._members @ self.evidence.visits.when


def _with_meaning(likeness: Floats, cosines: Floats) -> Floats:
    """A cosine of exactly 0 means that one side has no embedding."""
    return likeness + MEANING * (cosines != 0) * (np.maximum(cosines, 0) ** MEANING_POWER - likeness)


def _with_queries(likeness: Floats, cosines: Floats, searchers: Floats, others: Floats) -> Floats:
    """Shared queries draw two sides together. Where both have many searchers and share none, that parts them."""
    fewer = np.minimum(searchers, others)
    return likeness + ASKED * fewer / (fewer + FEW_SEARCHERS) * (cosines - likeness)
