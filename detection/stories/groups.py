"""Articles under one labelling, and how alike the groups are."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from detection.arrays import Floats, Ints
from detection.sparse import (
    nearest,
    pair_products,
    row_lengths,
    row_numbers,
    scale_rows,
    strongest,
    sum_by,
    tally,
    unit_rows,
    values_at,
    with_values,
)
from detection.stories.evidence import Evidence, unit_dense

FLATTEN = 0.85
PULL = 0.5
NEIGHBOURS = 10
MEANING = 0.5  # the embedding's part of a likeness
MEANING_POWER = 2.0
DOUBT = 1.0
FEW_STEPS = 4.0  # added to a group's steps, so that one reader's wandering ties nothing


class Groups:
    def __init__(self, evidence: Evidence, labels: Ints) -> None:
        self.evidence, self.labels = evidence, labels
        self.sizes = np.bincount(labels)
        self.vectors = evidence.vectors(labels)
        self.sums = sum_by(labels, self.vectors)
        self._flattened = with_values(self.sums, self.sums.data**FLATTEN)
        self._lengths = row_lengths(self._flattened)

    def relabelled(self, labels: Ints) -> "Groups":
        return self if np.array_equal(labels, self.labels) else Groups(self.evidence, labels)

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def centres(self) -> csr_array:
        return unit_rows(self._flattened)

    @cached_property
    def cohesion(self) -> Floats:
        """The length of each group's mean vector: 1 where its articles are all the same."""
        return np.where(self._lengths > 0, row_lengths(self.sums) / self.sizes, 1)

    @cached_property
    def times(self) -> Floats:
        return np.bincount(self.labels, self.evidence.times) / self.sizes

    @cached_property
    def meanings(self) -> NDArray[np.float32] | None:
        """Each group's summed embeddings."""
        if self.evidence.embeddings is None:
            return None
        return self._members.astype(np.float32) @ self.evidence.embeddings

    @cached_property
    def article_steps(self) -> csr_array:
        """One row an article, one column a group."""
        if self.evidence.ties is None:
            return csr_array((len(self.labels), len(self)))
        steps = self.evidence.ties.steps
        return tally(row_numbers(steps), self.labels[steps.indices], (len(self.labels), len(self)), steps.data)

    @cached_property
    def when(self) -> Floats:
        """Each group's steps in each spell of time."""
        return self._members @ self.evidence.ties.when if self.evidence.ties else np.zeros((len(self), 1))

    @cached_property
    def _members(self) -> csr_array:
        return tally(self.labels, np.arange(len(self.labels)), (len(self), len(self.labels)))

    @cached_property
    def group_ties(self) -> csr_array:
        """The steps between two groups beyond chance, as a share of all steps of the one that has fewer."""
        steps = sum_by(self.labels, self.article_steps)
        steps = steps.maximum(steps.T).tocsr()
        steps = with_values(steps, steps.data * ((row_numbers(steps) != steps.indices) & (steps.data > 1)))
        left, right, totals = row_numbers(steps), steps.indices, self.when.sum(axis=1)
        excess = self._beyond_chance(steps.data, self.when, left, right)
        return with_values(steps, excess / (np.minimum(totals[left], totals[right]) + FEW_STEPS))

    def _beyond_chance(self, steps: Floats, when: Floats, rows: Ints, groups: Ints) -> Floats:
        chance = dense_products(when, self.when / np.maximum(self.when.sum(axis=0), 1), rows, groups)
        return np.maximum(steps - chance - DOUBT * np.sqrt(chance + 1), 0)

    def neighbours(self) -> tuple[Ints, Ints]:
        """Pairs of groups worth comparing, once each, the one with fewer terms first."""
        left, right = nearest(self.centres, self.centres, NEIGHBOURS + 1)
        tied = strongest(self.group_ties, 3)
        left, right = np.concatenate([left, row_numbers(tied)]), np.concatenate([right, tied.indices])
        terms = np.diff(self.sums.indptr) * len(self) + np.arange(len(self))
        swap, apart = terms[left] > terms[right], left != right
        pairs = tally(np.where(swap, right, left)[apart], np.where(swap, left, right)[apart], tied.shape)
        return row_numbers(pairs), pairs.indices.astype(np.int64)

    def likeness(self, left: Ints, right: Ints) -> Floats:
        """The cosine of the groups' words, blended with that of their embeddings where both have any."""
        words = pair_products(self.centres, self.centres, left, right)
        if self.meanings is None:
            return words
        meanings = unit_dense(self.meanings)
        return _blend(words, dense_products(meanings, meanings, left, right))

    @cached_property
    def fit(self) -> Floats:
        """Each article's likeness to the rest of its group; 0 where it is alone."""
        labels, vectors, rows = self.labels, self.vectors, row_numbers(self.vectors)
        self.sums.sum_duplicates()
        whole = values_at(self.sums, labels[rows], vectors.indices)
        rest = np.where(whole - vectors.data > 1e-9, whole - vectors.data, 0) ** FLATTEN
        left = self._lengths[labels] ** 2 - np.bincount(rows, whole ** (2 * FLATTEN) - rest**2, len(labels))
        fit = np.bincount(rows, vectors.data * rest, len(labels)) / np.sqrt(np.maximum(left, 1e-6))
        if self.meanings is not None and (own := self.evidence.embeddings) is not None:
            fit = _blend(fit, np.vecdot(own, unit_dense(self.meanings[labels] - own)))
        return (fit + PULL * self.pull(np.arange(len(labels)), labels)) * (self.sizes[labels] > 1)

    def rivals(self) -> tuple[Ints, Ints, Floats]:
        """Articles that are in a group, other groups that are like them, and how alike. Lone articles take no part."""
        grouped = self.sizes > 1
        rows = np.flatnonzero(grouped[self.labels])
        articles, groups = nearest(self.vectors[rows], scale_rows(self.centres, grouped.astype(float)), 3)
        tied = strongest(self.article_steps[rows], 2)
        articles, groups = rows[np.concatenate([articles, row_numbers(tied)])], np.concatenate([groups, tied.indices])
        other = (groups != self.labels[articles]) & grouped[groups]
        articles, groups = articles[other], groups[other]
        likeness = pair_products(self.vectors, self.centres, articles, groups)
        if self.meanings is not None and (own := self.evidence.embeddings) is not None:
            likeness = _blend(likeness, dense_products(own, unit_dense(self.meanings), articles, groups))
        return articles, groups, likeness + PULL * self.pull(articles, groups)

    def pull(self, articles: Ints, groups: Ints) -> Floats:
        """The share of each article's steps that go to the group beyond chance."""
        if self.evidence.ties is None:
            return np.zeros(len(articles))
        when = self.evidence.ties.when
        excess = self._beyond_chance(values_at(self.article_steps, articles, groups), when, articles, groups)
        return excess / (when.sum(axis=1)[articles] + FEW_STEPS)


def _blend(words: Floats, meaning: Floats) -> Floats:
    """A cosine of exactly 0 means that one side has no embedding."""
    return words + MEANING * (meaning != 0) * (np.maximum(meaning, 0) ** MEANING_POWER - words)


def dense_products(left: NDArray[np.floating], right: NDArray[np.floating], rows: Ints, others: Ints) -> Floats:
    spans = [slice(start, start + 4096) for start in range(0, len(rows), 4096)]
    return np.concatenate([np.zeros(0), *(np.vecdot(left[rows[span]], right[others[span]]) for span in spans)])
