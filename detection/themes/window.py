"""One window of hot topic tracking: fit MF-LDA, then join its components to each other and to earlier themes."""

import numpy as np
from scipy.sparse import csr_array, vstack

from detection.arrays import Flags, Floats, Ints
from detection.sparse import row_shares, sum_by, unit_rows, with_values
from detection.themes import lda

MOST_COMPONENTS = 256
MOST_FITTED = 5_000  # posts; the rest of a busier window is placed in the themes that these give
PRIOR_TERMS = 30.0  # the strength of a candidate's earlier words, in terms seen
SAME_THEME = 0.18  # the cosine at which two components or themes are one
ON_THEME = 0.08  # the cosine under which a post belongs to no theme
FEWEST_POSTS = 3
CENTRE = 0.5  # how much of the usual is taken off: none joins rival events, all of it parts the angles of one


def steer(terms: csr_array, weights: Floats, lift: Floats) -> csr_array:
    """What MF-LDA fits in place of plain counts: each post scaled by its weight, and each term by its lift."""
    return with_values(terms, np.repeat(weights, np.diff(terms.indptr)) * lift[terms.indices])


def components(steered: csr_array, candidates: csr_array) -> Ints:
    """Each post's likeliest component, or -1. There are more components than themes, and one for each candidate."""
    shared = np.bincount(steered.indices, minlength=steered.shape[1]) > 1
    counts = steered[:, shared]
    rows = np.flatnonzero(np.diff(counts.indptr))
    rows = rows[np.linspace(0, len(rows) - 1, min(len(rows), MOST_FITTED)).astype(int)]
    labels = np.full(steered.shape[0], -1)
    if len(rows):
        fresh = min(MOST_COMPONENTS, len(rows), int(6 * len(rows) ** 0.5))
        model = lda.fit(counts[rows], fresh, PRIOR_TERMS * row_shares(candidates)[:, shared])
        labels[rows] = model.mixtures(counts[rows]).argmax(axis=1)
    return labels


def link(terms: csr_array, labels: Ints, earlier: csr_array, sizes: Floats, usual: Floats) -> tuple[Ints, Ints]:
    """The theme that each earlier theme is now part of, and each post's theme or -1.

    `earlier` counts the terms of `sizes` posts for each earlier theme, and `usual` is the share of all posts with each
    term. Themes from `len(sizes)` up are new.
    """
    vectors = unit_rows(with_values(terms, np.sqrt(np.log(1 / usual[terms.indices]))))
    into = np.arange(len(sizes))
    for _ in range(3):  # placing posts sharpens mixed components, which may then prove alike
        placed = labels >= 0
        kept, own = np.unique(labels[placed], return_inverse=True)
        profiles = vstack([earlier, sum_by(own, terms[placed], len(kept))], format="csr")
        posts = np.r_[sizes, np.bincount(own)]
        joined = _join_alike(profiles, posts, usual)
        into = joined[: len(sizes)]
        viable = np.bincount(joined, posts, len(posts)) >= FEWEST_POSTS
        viable[into] = True
        labels = _nearest(vectors, sum_by(joined, profiles, len(posts)), viable, usual)
    return into, labels


def _join_alike(profiles: csr_array, posts: Floats, usual: Floats) -> Ints:
    """For each row, the first row of its theme. The most alike pair joins first.

    Rows are compared by how they depart from the usual, so a hashtag on every post joins nothing. That departure is a
    sum, so joining two rows adds their products.
    """
    profiles = profiles.multiply(1 - usual).tocsr()
    usual = usual * (1 - usual) * CENTRE
    with_usual = np.outer(profiles @ usual, posts)
    products = (profiles @ profiles.T).toarray() - with_usual - with_usual.T + np.outer(posts, posts) * (usual @ usual)
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-9))
    cosines = np.triu(products / np.outer(lengths, lengths), 1)
    joined = np.arange(len(posts))
    while cosines.size and cosines.flat[best := cosines.argmax()] >= SAME_THEME:
        first, second = divmod(best, len(posts))
        products[first] += products[second]
        products[:, first] += products[:, second]
        lengths[first], lengths[second] = np.sqrt(products[first, first]), np.inf
        alike = products[first] / (lengths * lengths[first])
        cosines[first, first + 1 :], cosines[:first, first] = alike[first + 1 :], alike[:first]
        cosines[second] = cosines[:, second] = 0
        joined[joined == second] = first
    return joined


def _nearest(vectors: csr_array, profiles: csr_array, viable: Flags, usual: Floats) -> Ints:
    themes = np.flatnonzero(viable)
    if not len(themes):
        return np.full(vectors.shape[0], -1)
    profiles = profiles[themes]
    centres = unit_rows(with_values(profiles, profiles.data * np.sqrt(np.log(1 / usual[profiles.indices]))))
    cosines = vectors @ centres.T.toarray()
    return np.where(cosines.max(axis=1) >= ON_THEME, themes[cosines.argmax(axis=1)], -1)
