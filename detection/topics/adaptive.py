"""The default method: group first, then rank groups by their readers above the usual."""

import numpy as np
from scipy.sparse import hstack

from detection.arrays import count_distinct, ranked_members
from detection.sparse import sum_by, unit_rows
from detection.stories.grouping import group
from detection.stories.vectors import text_vectors
from detection.text.counts import count_terms
from detection.topics.audience import Audience
from detection.topics.drafts import MOST_NEAR_MISSES, MOST_TOPICS, Draft, Findings
from detection.topics.inputs import Articles, Options
from detection.topics.log import Log
from detection.topics.methods import Method, lookback
from detection.topics.paper import click_graph


def find_adaptively(log: Log, articles: Articles, options: Options, thresholds: Method) -> Findings:
    graph = click_graph(log, len(articles.ids))
    asked = unit_rows(graph @ count_terms(log.spellings, options.language).matrix)
    vectors = unit_rows(hstack([text_vectors(articles, options.language), 0.4 * asked], format="csr"))
    labels = group(vectors)
    size = int(labels.max(initial=-1)) + 1
    clicks = log.take(log.clicks)
    audience = Audience(clicks, labels[clicks.articles], size)
    periods = min(int(lookback(options.window) // options.window), 8)
    counts = audience.series(options.as_of - options.window * np.arange(periods, -1, -1))
    readers, usual = counts[:, -1], np.median(counts[:, :-1], axis=1)
    confidence = 1 - np.exp(-np.maximum(readers - usual, 0) / np.sqrt(usual + 1) / 2)
    passed = confidence >= thresholds.seed_threshold
    ranked = np.argsort(usual - readers, kind="stable")
    ranked = ranked[readers[ranked] > 0]
    chosen = np.concatenate([ranked[passed[ranked]][:MOST_TOPICS], ranked[~passed[ranked]][:MOST_NEAR_MISSES]])
    window = clicks.since(options.as_of - options.window)
    read = count_distinct(window.articles, window.readers, len(labels))
    cosines = (vectors * unit_rows(sum_by(labels, vectors))[labels]).sum(axis=1)
    members = ranked_members(labels, cosines, size)
    drafts = []
    for n in chosen:
        rows = members[n]
        seed = int(rows[np.argmax(read[rows])])
        probabilities = np.where(rows == seed, 1, np.minimum(0.5 + cosines[rows] / 2, 1))
        order = np.argsort(-probabilities, kind="stable")
        order = order[probabilities[order] >= thresholds.probability_threshold]
        signals = {"readers": float(readers[n]), "usual": float(usual[n]), "surprise": float(confidence[n])}
        score, missed = float(readers[n] - usual[n]), "" if passed[n] else "below_threshold"
        drafts.append(
            Draft(seed, rows[0], score, float(confidence[n]), rows[order], probabilities[order], signals, missed)
        )
    return Findings(drafts, audience.only(chosen))
