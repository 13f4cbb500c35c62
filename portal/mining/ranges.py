"""The most wanted topics, articles and queries of any span of time.

Readers are counted once a day, since a reader who is not signed in has a new key after midnight.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta

import polars as pl
from django.utils import timezone

from detection.text.analyser import normalise_query
from portal.activity.columns import SAMPLE, count_actions
from portal.articles.models import Article, Event, Source
from portal.mining.decisions import blocked, decided_about
from portal.mining.loading import read_log, site_day, with_normal_queries, without_blocked
from portal.mining.models import Topic, Tuning
from portal.mining.reading import articles_by_id

LONGEST_RANGE = timedelta(days=366)
MOST_EXACT = 3_000_000  # rows; past this, a page would take several seconds
_PIECE = 1_000_000  # about as many rows are read at a time, so that memory does not grow with the range


@dataclass(frozen=True)
class Leaders:
    """Each list is most readers first."""

    readers: int
    topics: list[tuple[Topic, str, int]]  # with its title as editors know it
    articles: list[tuple[Article, int]]
    queries: list[tuple[str, int]]
    thinning: int  # above 1, the figures are estimated from one reader in so many


def leaders(
    start: datetime,
    end: datetime,
    event: Event | None = None,
    top: int = 20,
    section: str = "",
    source: Source | None = None,
    *,
    exact: bool = True,
) -> Leaders:
    """With a section or a source, only the clicks on its articles count."""
    thinning = 1 if exact or event or count_actions(start, end) <= MOST_EXACT else SAMPLE
    place = {name: value for name, value in (("section", section), ("source", source)) if value}
    among = list(Article.objects.filter(**place).values_list("pk", flat=True)) if place else None
    topics = _topics_alive(start, end, event)
    members = pl.DataFrame(
        [(topic.pk, article) for topic in topics.values() for article in topic.articles],
        schema={"topic": pl.Int64, "article": pl.Int64},
        orient="row",
    )
    everyone, by_topic, by_article, by_query, by_spelling = 0, [], [], [], []
    for whole in _pieces(start, end, event, thinning):
        log = whole if among is None else whole.filter(pl.col("article").is_in(among))
        typed = with_normal_queries(log.filter(pl.col("query") != ""))
        everyone += log["visit"].n_unique()
        by_topic.append(_readers(log.join(members, on="article"), "topic"))
        by_article.append(_readers(log.drop_nulls("article"), "article"))
        by_query.append(_readers(typed, "normal"))
        by_spelling.append(_readers(typed, "normal", "query"))

    decided = decided_about(topics)
    ranked = _total(by_article, "article").head(2 * top + 200)  # front pages are read too, and are left out below
    articles = articles_by_id(ranked["article"])
    spellings = _total(by_spelling, "normal", "query").unique("normal", keep="first").drop("visit")
    queries = _total(by_query, "normal").head(top).join(spellings, on="normal", maintain_order="left")
    is_blocked = blocked()
    return Leaders(
        readers=everyone * thinning,
        topics=[
            (topics[pk], decided[pk].title or topics[pk].title, readers * thinning)
            for pk, readers in _total(by_topic, "topic").iter_rows()
            if not decided[pk].hidden and (decided[pk].title or not is_blocked(topics[pk].title))
        ][:top],
        articles=[(articles[pk], readers * thinning) for pk, readers in ranked.iter_rows() if pk in articles][:top],
        queries=[(query, readers * thinning) for query, readers in queries.select("query", "visit").iter_rows()],
        thinning=thinning,
    )


def query_series(queries: Sequence[str], edges: Sequence[datetime], event: Event | None = None) -> list[list[int]]:
    """For each query, in any spelling, its readers between each two edges."""
    wanted = [normalise_query(query) for query in queries]
    bounds = pl.Series([edge.timestamp() for edge in edges])
    seen = []
    for log in _pieces(edges[0], edges[-1], event):
        asked = with_normal_queries(log).filter(pl.col("normal").is_in(wanted))
        steps = bounds.search_sorted(asked["seconds"], side="right").cast(pl.Int64) - 1
        seen.append(asked.select("normal", "reader", step=steps).unique())
    counted = pl.concat(seen).unique().group_by("normal", "step").len()
    counts = {(query, step): readers for query, step, readers in counted.iter_rows()}
    return [[counts.get((query, step), 0) for step in range(len(edges) - 1)] for query in wanted]


def _topics_alive(start: datetime, end: datetime, event: Event | None) -> dict[int, Topic]:
    tuning = Tuning.load()
    topics = Topic.objects.filter(event=event, method=tuning.method, overridden=False, merged_into=None)
    return topics.filter(last_seen__gt=start, first_seen__lt=end + tuning.window).defer("attention").in_bulk()


def _pieces(start: datetime, end: datetime, event: Event | None, thinning: int = 1) -> Iterator[pl.DataFrame]:
    """The log, cut at the site's midnights, with a key for each reader's day as `visit`."""
    if not start < end <= start + LONGEST_RANGE:
        raise ValueError("A range must end after it starts, and span at most a year.")
    zone = timezone.get_default_timezone()
    visit = pl.struct("reader", site_day()).hash()
    daily = count_actions(start, end) // ((end - start).days + 1) // thinning
    step = timedelta(days=min(1 + _PIECE // (daily + 1), 7))
    while start < end:
        until = min(end, datetime.combine(start.astimezone(zone).date() + step, time(), zone))
        yield without_blocked(read_log(start, until, event, thinning)).with_columns(visit=visit)
        start = until


def _readers(log: pl.DataFrame, *keys: str) -> pl.DataFrame:
    return log.group_by(keys).agg(pl.col("visit").n_unique())


def _total(parts: list[pl.DataFrame], *keys: str) -> pl.DataFrame:
    return pl.concat(parts).group_by(keys).sum().sort(-pl.col("visit").cast(pl.Int64), *keys)
