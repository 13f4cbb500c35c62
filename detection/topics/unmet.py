"""Unmet demand: groups of searches that find or satisfy nothing."""

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import Flags, count_distinct, ranked_members
from detection.sparse import nearest, pair_products, row_numbers, sum_by, unit_rows, with_values
from detection.stories.evidence import Evidence, telling_terms
from detection.stories.grouping import group
from detection.stories.groups import Groups
from detection.topics.audience import Audience
from detection.topics.buckets import bucket_edges
from detection.topics.inputs import NONE, Articles, Options
from detection.topics.log import Log
from detection.topics.methods import FEWEST_READERS
from detection.topics.results import Unmet
from detection.topics.scripts import cap_networks

FAILING = 0.3  # of the site's own rate of clicks after a search
LEAST_RATE = 0.2  # stands in for that rate where it is lower, as where nothing is ever clicked
MOST_QUERIES, MOST_UNMET, MOST_NEAREST = 2000, 50, 3
DOUBT = -3.0  # queries are short, and few things are missing at once
NEAR = 0.2


def failing_queries(window: Log, words: csr_array) -> Flags:
    """Which queries find nothing, or are followed by a click far less often than is usual on the site.

    A rare query says little by itself, so it starts from the record of its least successful word.
    """
    size, asked = len(window.spellings), window.queries != NONE
    searchers, satisfied, stranded = (
        count_distinct(window.queries[rows], window.readers[rows], size)
        for rows in (asked, asked & window.clicks, asked & window.fruitless)
    )
    usual = max(satisfied.sum() / max(searchers.sum(), 1), LEAST_RATE)
    uses = with_values(words, np.ones(words.nnz))
    by_word = (satisfied @ uses + usual) / (searchers @ uses + 1)
    expected = np.full(size, usual)
    np.minimum.at(expected, row_numbers(uses), by_word[uses.indices])
    rate = (satisfied + 2 * expected) / (searchers + 2)
    return (searchers > 0) & ((rate < FAILING * usual) | ((stranded > 0) & (satisfied == 0)))


def find_unmet(
    window: Log, failing: Flags, words: csr_array, stories: Groups, articles: Articles, options: Options
) -> tuple[Unmet, ...]:
    searches = window.take(np.append(failing, False)[window.queries])
    searchers = count_distinct(searches.queries, searches.readers, len(failing))
    chosen = np.sort(np.argsort(-searchers, kind="stable")[: min(np.count_nonzero(searchers), MOST_QUERIES)])
    if not len(chosen):
        return ()
    ages = np.bincount(searches.queries, searches.times - options.as_of)[chosen] / np.bincount(searches.queries)[chosen]
    groups = group(Evidence(telling_terms(words[chosen]), ages), DOUBT)
    group_of = np.full(len(failing), NONE)
    group_of[chosen] = groups.labels
    audience = Audience.of(searches, group_of[searches.queries], len(groups))
    audience = cap_networks(audience, options.as_of, options.window)[0]
    readers = audience.readers()
    ranked = np.argsort(-readers, kind="stable")[:MOST_UNMET]
    ranked = ranked[readers[ranked] >= FEWEST_READERS]
    audience = audience.only(ranked)

    wanted = unit_rows(sum_by(groups.labels, groups.vectors)[ranked])
    gaps, rows = nearest(wanted, stories.vectors, MOST_NEAREST)
    likeness = pair_products(wanted, stories.vectors, gaps, rows)
    closest = ranked_members(np.where(likeness >= NEAR, gaps, NONE), likeness, len(ranked))
    return tuple(
        Unmet(int(count), queries, tuple(series.tolist()), tuple(articles.ids[rows[near]].tolist()))
        for count, queries, series, near in zip(
            readers[ranked], audience.queries(), audience.series(bucket_edges(options)), closest, strict=True
        )
    )
