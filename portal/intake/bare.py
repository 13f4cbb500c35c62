"""From clicked URLs to articles. One that is unknown becomes a bare article."""

from collections.abc import Iterable
from datetime import UTC, datetime

import polars as pl
from django.db.models import Max
from django.utils import timezone

from portal.articles.addresses import url_key
from portal.articles.kinds import kind_rules
from portal.articles.models import Article, ArticleChange, ArticleUrl
from portal.base.frames import Epoch, read_frame
from portal.intake.bulk import among, insert, update, writing


def article_ids(urls: Iterable[str], seen: datetime | None = None) -> dict[str, int]:
    """The article at each URL, clicked at `seen` or now. Raises ValueError if one is not a web address."""
    keys = {url: url_key(url) for url in urls}
    ids = dict(ArticleUrl.objects.filter(key__in=among(list(keys.values()))).values_list("key", "article"))
    if unknown := {key: url for url, key in keys.items() if key not in ids}:
        clicks = pl.DataFrame({"key": list(unknown), "url": list(unknown.values())})
        with writing():
            ids |= clicked_articles(clicks.with_columns(instant=(seen or timezone.now()).astimezone(UTC))).iter_rows()
    return {url: ids[key] for url, key in keys.items()}


def clicked_articles(clicks: pl.DataFrame) -> pl.DataFrame:
    """`key` and `article_id` for clicks with `key`, `url` and `instant`. Call it within `writing`."""
    pages = clicks.group_by("key", maintain_order=True).agg(pl.col("url").first(), published=pl.min("instant"))
    ids = read_frame(
        ArticleUrl.objects.filter(key__in=among(pages["key"].to_list())), {"key": pl.String, "article_id": pl.Int64}
    )
    _date_by_first_click(pages.join(ids, on="key").group_by("article_id").agg(first=pl.min("published")))
    unknown = pages.join(ids, on="key", how="anti", maintain_order="left")
    if unknown.is_empty():
        return ids
    kinds = pl.Series(list(map(str, map(kind_rules(), unknown["url"].to_list()))))
    bare = unknown.with_columns(kind=kinds, dated_by=pl.lit(Article.DatedBy.CLICK.value))
    added = unknown.select("key", article_id=add_articles(bare.drop("key")))
    insert(ArticleUrl, added)
    return pl.concat([ids, added])


def add_articles(rows: pl.DataFrame) -> pl.Series:
    """Insert articles with distinct URLs, and return their ids. Call it within `writing`."""
    newest = Article.objects.aggregate(newest=Max("pk", default=0))["newest"]
    insert(Article, rows)
    stored = read_frame(Article.objects.filter(pk__gt=newest), {"url": pl.String, "id": pl.Int64})
    ids = rows.select("url").join(stored.unique("url"), on="url", maintain_order="left")["id"]
    insert(ArticleChange, ids.to_frame("article_id"))
    return ids


def _date_by_first_click(clicked: pl.DataFrame) -> None:
    undated = Article.objects.filter(pk__in=among(clicked["article_id"].to_list()))
    undated = undated.exclude(dated_by=Article.DatedBy.PUBLISHER).annotate(seconds=Epoch("published"))
    dates = read_frame(undated, {"id": pl.Int64, "dated_by": pl.String, "seconds": pl.Float64})
    earlier = pl.col("first").dt.epoch("us") / 1e6 < pl.col("seconds")
    stale = dates.join(clicked, left_on="id", right_on="article_id")
    stale = stale.filter(earlier | (pl.col("dated_by") == Article.DatedBy.IMPORT.value))
    redated = stale.select("id", published="first", dated_by=pl.lit(Article.DatedBy.CLICK.value))
    update(Article, ["published", "dated_by"], redated.to_dicts())
    insert(ArticleChange, stale.select(article_id="id"))
