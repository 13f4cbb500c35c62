"""What a topics run reads. On a very large site that is bounded, so that time and memory are too."""

from dataclasses import dataclass
from datetime import timedelta

import polars as pl

from detection.topics.inputs import Articles
from detection.topics.methods import lookback
from portal.activity.columns import count_actions
from portal.articles.models import Article
from portal.intake.bulk import among
from portal.mining.embeddings import with_embeddings
from portal.mining.loading import articles_in, as_articles, read_log, without_blocked
from portal.mining.models import Run

MOST_HISTORY = 600_000  # rows before the window; past this, the baseline is taken from a sample of readers
MOST_READ, MOST_READ_BEFORE, MOST_NEW = 6_000, 3_000, 6_000  # articles
_EMBEDDED_A_MINUTE = 300  # by a scheduled run, which must stay quick; the stories' run does the others


@dataclass(frozen=True)
class Gathered:
    log: pl.DataFrame
    thinning: int  # before the window, the log has one reader in so many
    articles: Articles


def gather(run: Run) -> Gathered:
    opened, start = run.as_of - run.window, run.as_of - timedelta(seconds=lookback(run.window.total_seconds()))
    surplus = count_actions(max(start, run.event.starts) if run.event else start, opened) // MOST_HISTORY
    thinning = 1 << surplus.bit_length()
    before, window = read_log(start, opened, run.event, thinning), read_log(opened, run.as_of, run.event)

    readable = articles_in(run.event).filter(visibility=Article.Visibility.PUBLIC)
    new = readable.filter(published__gte=start, published__lt=run.as_of).order_by("-published", "-pk")
    ids = {
        *_most_read(window, MOST_READ if run.method == "adaptive" else None),  # the paper scales over all of them
        *_most_read(before, MOST_READ_BEFORE),
        *new.values_list("pk", flat=True)[:MOST_NEW],
    }
    articles = as_articles(articles_in(run.event).filter(pk__in=among(sorted(ids))))
    if run.method == "adaptive":
        articles = with_embeddings(articles, _EMBEDDED_A_MINUTE if run.scheduled else None)
    return Gathered(without_blocked(pl.concat([before, window])), thinning, articles)


def _most_read(log: pl.DataFrame, most: int | None) -> list[int]:
    clicks = log["article"].drop_nulls().value_counts()
    return clicks.sort("count", "article", descending=True)["article"][:most].to_list()
