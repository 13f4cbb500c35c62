"""Chen's method as printed: seeds by click mode and search mode, then propagation on the query-click graph.

M. Chen, "Model of Network Topic Detection Based on Web Usage Behaviour Mode Analysis and Mining Technology", 2017.
Numbers in brackets are its formulas.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import Floats, Ints
from detection.sparse import row_lengths, row_numbers, row_shares, tally, unit_rows, with_values
from detection.text.counts import count_terms
from detection.topics.audience import Audience
from detection.topics.buckets import bucket_edges
from detection.topics.drafts import MOST_NEAR_MISSES, MOST_TOPICS, Draft, Findings
from detection.topics.inputs import NONE, Options
from detection.topics.log import Log
from detection.topics.methods import Method

SETTLED = 1e-6


@dataclass(frozen=True)
class Modes:
    """The four signals of every article. All are 0 for an article that no query led to."""

    burst: Floats  # BR [3]
    concern: Floats  # CR [4]
    degree: Floats  # DR [6]
    similarity: Floats  # SS [7]

    def score(self, method: str) -> Floats:
        """Click mode [5], search mode [8], or their product [9]."""
        click, search = self.burst * self.concern, self.degree * self.similarity
        return {"paper": click * search, "paper-click": click, "paper-search": search}[method]


def click_graph(log: Log, articles: int) -> csr_array:
    """fq(s,u): one row an article, one column a query."""
    led = (log.articles != NONE) & (log.queries != NONE)
    return tally(log.articles[led], log.queries[led], (articles, len(log.spellings)))


def measure_modes(log: Log, graph: csr_array, edges: Floats, language: str) -> Modes:
    led, buckets = (log.articles != NONE) & (log.queries != NONE), len(edges) - 1
    clicks, degree = graph.sum(axis=1), np.diff(graph.indptr)
    bucket = np.searchsorted(edges, log.times[led], side="right") - 1
    rates = row_shares(tally(log.articles[led], bucket, (len(clicks), buckets)))
    entropy = np.bincount(row_numbers(rates), -rates.data * np.log(rates.data), len(clicks))
    burst = np.clip(1 - entropy / np.log(max(buckets, 2)), 0, 1) * (clicks > 0)

    # Over pairs i ≤ j of unit vectors, the cosines sum to (‖Σv‖² + Σ‖v‖²) / 2.
    asked = with_values(graph, np.ones(graph.nnz))
    vectors = unit_rows(count_terms(log.spellings, language).matrix)
    cosines = row_lengths(asked @ vectors) ** 2 + asked @ row_lengths(vectors) ** 2
    similarity = np.minimum(cosines / np.maximum(degree * (degree + 1.0), 1), 1)
    return Modes(burst, _scaled_log(clicks), _scaled_log(degree), similarity)


def _scaled_log(counts: Floats) -> Floats:
    scaled, logs = np.zeros(len(counts)), np.log(counts[counts > 0])
    if len(logs):
        scaled[counts > 0] = (logs - logs.min()) / np.ptp(logs) if np.ptp(logs) else 1
    return scaled


def propagate(graph: csr_array, seeds: Ints, threshold: float) -> csr_array:
    """P(tu = 1) [10-13]: one row a seed, one column an article.

    All seeds move in one product, and each stops when none of its articles moves by `SETTLED`.
    """
    to_queries, to_articles = row_shares(graph.T.tocsr()).T.tocsr(), row_shares(graph).T.tocsr()
    held = tally(np.arange(len(seeds)), seeds, (len(seeds), graph.shape[0]))
    moving, current, settled = np.arange(len(seeds)), held, csr_array(held.shape)
    while len(moving):
        passed = current @ to_queries @ to_articles
        kept = with_values(passed, np.where(passed.data >= threshold - 1e-12, np.minimum(passed.data, 1), 0))
        following = kept.maximum(held)
        still = abs(following - current).max(axis=1).toarray() >= SETTLED
        current = following
        if not still.all():
            done = np.flatnonzero(~still)
            settled += tally(moving[done], done, (len(seeds), len(moving))) @ following
            moving, current, held = moving[still], following[still], held[still]
    return settled


def find_by_paper(log: Log, articles: int, options: Options, thresholds: Method) -> Findings:
    window = log.since(options.as_of - options.window)
    graph = click_graph(window, articles)
    modes = measure_modes(window, graph, bucket_edges(options), options.language)
    scores, clicks = modes.score(options.method), graph.sum(axis=1)
    ranked = np.lexsort((-clicks, -scores))[: np.count_nonzero(clicks)]
    passed = scores[ranked] >= thresholds.seed_threshold
    seeds = np.concatenate([ranked[passed][:MOST_TOPICS], ranked[~passed][:MOST_NEAR_MISSES]])
    support = propagate(graph, seeds, thresholds.probability_threshold)
    support.sort_indices()

    drafts = []
    for number, seed in enumerate(seeds.tolist()):
        span = slice(*support.indptr[number : number + 2])
        rows, probabilities = support.indices[span], support.data[span]
        order, score = np.lexsort((rows != seed, -probabilities)), float(scores[seed])
        signals = {name: float(values[seed]) for name, values in vars(modes).items()}
        missed = "" if score >= thresholds.seed_threshold else "low_score"
        drafts.append(Draft(seed, seed, score, score, rows[order], probabilities[order], signals, missed))

    # The paper's topics may share articles, so a click counts once for each topic that holds its article.
    clicked = log.take(log.articles != NONE)
    counted = support.T.tocsr()[clicked.articles]
    return Findings(drafts, Audience(clicked.take(row_numbers(counted)), counted.indices.astype(np.int64), len(seeds)))
