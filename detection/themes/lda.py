"""Latent Dirichlet allocation (Blei, Ng and Jordan 2003) by variational Bayes, on weighted counts.

scikit-learn's loops over documents, which is slow on many short ones, and cannot start a component from known words.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import digamma

from detection.sparse import row_numbers, unit_rows

Singles = NDArray[np.float32]

ALPHA, ETA = 0.1, 0.05  # the priors of a post's components, and of a component's terms
PASSES = 8


@dataclass(frozen=True)
class Model:
    """Expected counts: a row for each term, a column for each component."""

    terms: Singles

    def mixtures(self, counts: csr_array, passes: int = 5) -> Singles:
        """Each post's share in each component."""
        beta = _strength(self.terms)
        theta = np.ones((counts.shape[0], beta.shape[1]), np.float32)
        for _ in range(passes):
            gamma = ALPHA + theta * (_surprise(counts, theta, beta) @ beta)
            theta = np.exp(digamma(gamma))
        return gamma / gamma.sum(axis=1, keepdims=True)


def fit(counts: csr_array, components: int, known: csr_array | None = None, seed: int = 0) -> Model:
    """Fit `components` new components, after one for each row of term counts in `known`, which is also its prior."""
    prior = np.zeros((counts.shape[1], components + (0 if known is None else known.shape[0])), np.float32)
    if known is not None:
        prior[:, : known.shape[0]] = known.T.toarray()
    terms = prior.copy()
    terms[:, prior.shape[1] - components :] = _starts(counts, components, seed)
    theta = np.ones((counts.shape[0], terms.shape[1]), np.float32)
    for _ in range(PASSES):
        beta = _strength(terms)
        surprise = _surprise(counts, theta, beta)
        terms = prior + beta * (surprise.T @ theta)
        theta = np.exp(digamma(ALPHA + theta * (surprise @ beta)))
    return Model(terms)


def _starts(counts: csr_array, components: int, seed: int) -> Singles:
    """Term counts around posts that are far apart, as in k-means++. From random counts, short posts never sort out."""
    random = np.random.default_rng(seed)
    vectors = unit_rows(counts)
    nearness = np.zeros((counts.shape[0], components), np.float32)
    distance = counts.sum(axis=1)
    for component in range(components):
        post = random.choice(len(distance), p=distance / distance.sum())
        nearness[:, component] = vectors @ vectors[[post]].toarray()[0]
        distance = distance * np.maximum(1 - nearness[:, component], 1e-3)
        distance /= distance.max()
    return counts.T @ nearness**4


def _strength(terms: Singles) -> Singles:
    smoothed = terms + ETA
    return np.exp(digamma(smoothed) - digamma(smoothed.sum(axis=0)))


def _surprise(counts: csr_array, theta: Singles, beta: Singles) -> csr_array:
    """Each count over what the model expects there."""
    expected = np.einsum("ij,ij->i", theta[row_numbers(counts)], beta[counts.indices]) + 1e-30
    return csr_array((counts.data.astype(np.float32) / expected, counts.indices, counts.indptr), shape=counts.shape)
