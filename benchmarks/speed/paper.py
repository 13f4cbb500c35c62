"""The `paper` method against its row-by-row oracle, both from rows in memory to the same seeds and support."""

from collections.abc import Iterator
from math import prod

import polars as pl

from benchmarks.columns import activity_of, articles_of
from benchmarks.harness import Bench, Row, timed
from benchmarks.harness.news import SIZES, News
from detection.arrays import DAY, HOUR
from detection.topics.drafts import MOST_TOPICS
from detection.topics.inputs import Options
from detection.topics.log import read_log
from detection.topics.methods import Method
from detection.topics.paper import find_by_paper
from tests.detection.topics.oracle import Oracle

THRESHOLDS = Method("", 0, 0.7)  # the printed seed threshold would leave nothing to propagate


def measure(bench: Bench) -> Iterator[Row]:
    clicks = News(SIZES["full"].tenth(), bench.end).clicks()  # at any size: the oracle is too slow for the full one
    seconds = pl.col("time").cast(pl.String).str.to_datetime(time_zone="UTC").dt.epoch("s")
    end = bench.end.timestamp() // HOUR * HOUR
    day = clicks.with_columns(time=seconds).filter(pl.col("time").is_between(end - DAY, end, "left"))
    day = day.select("time", "user", pl.col("query").fill_null(""), pl.col("url").rank("dense") - 1)
    actions, size = day.rows(), day["url"].n_unique()
    activity, ids, options = activity_of(actions), articles_of([""] * size, [0] * size).ids, Options(end, "paper")
    found = []

    def sparse() -> None:
        drafts = find_by_paper(read_log(activity, ids, options), size, options, THRESHOLDS).drafts
        found.append({draft.seed: set(draft.articles.tolist()) for draft in drafts})

    def plain() -> None:
        oracle = Oracle(actions, end - DAY, HOUR, 24)
        scores = {article: prod(signals) for article, signals in oracle.signals().items()}
        seeds = sorted(scores, key=lambda article: -scores[article])[:MOST_TOPICS]
        found.append({seed: set(oracle.support(seed, THRESHOLDS.probability_threshold)) for seed in seeds})

    ours, theirs = timed(sparse, 5), timed(plain)
    same = all(found[0].get(seed) == found[-1][seed] for seed in list(found[-1])[: MOST_TOPICS // 2])
    note = f"{len(actions):,} clicks and {MOST_TOPICS} seeds; {'the same' if same else 'different'} support"
    yield Row("`paper` method", "The row-by-row oracle", ours, theirs, 100, "s", note, same)
