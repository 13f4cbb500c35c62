"""The database's rows as the columns that `detection` takes."""

from collections.abc import Callable
from datetime import datetime

import polars as pl
from django.conf import settings
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast, Left

from detection.topics.inputs import NONE, Activity, Articles
from portal.activity.columns import normalised, read_actions
from portal.activity.models import Channel
from portal.articles.events import matcher
from portal.articles.models import Article, Event
from portal.base.frames import Epoch, read_frame
from portal.mining.decisions import blocked_terms
from portal.mining.embeddings import with_embeddings
from portal.mining.terms import term_finder

LEAD = 1000  # characters of an article's text that describe it

_ARTICLE = {
    "id": pl.Int64,
    "title": pl.String,
    "lead": pl.String,
    "listed": pl.String,
    "seconds": pl.Float64,
    "dated_by": pl.String,
    "source": pl.Int64,
    "visibility": pl.String,
}


def read_log(start: datetime, end: datetime, event: Event | None = None, thinning: int = 1) -> pl.DataFrame:
    """The clicks and searches of [start, end), but for those that our own trending box caused."""
    log = read_actions(max(start, event.starts) if event else start, end, thinning)
    log = log.filter(pl.col("channel").ne_missing(Channel.TRENDING.value))
    if event:
        members = read_frame(Article.objects.filter(events=event), {"id": pl.Int64})["id"]
        asked = query_passes(log.filter(pl.col("article").is_null()), matcher(event.query))
        log = log.filter(pl.col("article").is_in(members.implode()).fill_null(asked))
    return log


def site_day() -> pl.Expr:
    """The date of each row of the log in the site's time zone."""
    moment = (pl.col("seconds") * 1000).cast(pl.Datetime("ms", "UTC"))
    return moment.dt.convert_time_zone(settings.TIME_ZONE).dt.date().alias("day")


def query_passes(log: pl.DataFrame, test: Callable[[str], bool]) -> pl.Expr:
    """True in the rows whose query passes `test`, which is asked once for each spelling."""
    return pl.col("query").is_in(list(filter(test, log["query"].unique().to_list())))


def without_blocked(log: pl.DataFrame) -> pl.DataFrame:
    """Searches for a blocked term go. A click after one is still a reading, with no query."""
    if not (terms := blocked_terms()):
        return log
    unwanted = query_passes(log, term_finder(terms))
    kept = log.filter(~unwanted | pl.col("article").is_not_null())
    return kept.with_columns(query=pl.when(unwanted).then(pl.lit("")).otherwise("query"))


def with_normal_queries(log: pl.DataFrame) -> pl.DataFrame:
    """Adds `normal`, the form in which the spellings of one query are equal."""
    return log.with_columns(normal=normalised(log["query"]))


def as_activity(log: pl.DataFrame, thinning: int = 1) -> Activity:
    spellings = log["query"].unique().sort()
    spellings = spellings.filter(spellings != "")
    codes = log["query"].cast(pl.Enum(spellings), strict=False).to_physical()
    return Activity(
        times=log["seconds"].to_numpy(),
        readers=log["reader"].to_numpy(),
        networks=log["network"].to_numpy(),
        articles=log["article"].fill_null(NONE).to_numpy(),
        queries=codes.cast(pl.Int64).fill_null(NONE).to_numpy(),
        results=log["results"].fill_null(NONE).to_numpy(),
        spellings=spellings.to_list(),
        thinning=thinning,
    )


def articles_in(event: Event | None) -> QuerySet[Article]:
    return Article.objects.minable().filter(events=event) if event else Article.objects.minable()


def read_articles(start: datetime, end: datetime, event: Event | None = None) -> Articles:
    """The scope's articles published in [start, end), with their embeddings if a model is chosen."""
    return with_embeddings(as_articles(articles_in(event).filter(published__gte=start, published__lt=end)))


def as_articles(articles: QuerySet[Article]) -> Articles:
    described = articles.annotate(
        lead=Left("text", LEAD), listed=Cast("keywords", TextField()), seconds=Epoch("published")
    )
    frame = read_frame(described, _ARTICLE).sort("id")
    titles = frame["title"].to_list()
    keywords = frame["listed"].str.json_decode(pl.List(pl.String)).to_list()
    return Articles(
        ids=frame["id"].to_numpy(),
        titles=titles,
        leads=list(map(_lead, titles, frame["lead"].to_list(), keywords)),
        published=frame["seconds"].to_numpy(),
        date_known=(frame["dated_by"] == Article.DatedBy.PUBLISHER.value).to_numpy(),
        sources=frame["source"].fill_null(NONE).to_numpy(),
        readable=(frame["visibility"] == Article.Visibility.PUBLIC.value).to_numpy(),
    )


def _lead(title: str, text: str, keywords: list[str]) -> str:
    """Keywords that were drawn from the title or text would count twice."""
    if not keywords:
        return text
    said = f"{title} {text}".lower()
    return ". ".join([*(keyword for keyword in keywords if keyword.lower() not in said), text]).strip()
