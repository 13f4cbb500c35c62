"""A run's page views, as the columns that `detection.paths` takes."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import polars as pl
from django.db.models import QuerySet

from detection.paths.visits import NONE, Steps, Views, forward_steps
from portal.activity.models import Channel, Click
from portal.articles.addresses import url_key
from portal.articles.models import Article, ArticleUrl
from portal.base.frames import Epoch, read_frame
from portal.intake.bulk import among
from portal.mining.models import Run

_COLUMNS = {
    "id": pl.Int64,
    "seconds": pl.Float64,
    "reader": pl.Int64,
    "article": pl.Int64,
    "channel": pl.Int8,
    "referrer": pl.String,
}
_FROM_NO_PAGE = [Channel.SITE_SEARCH.value, Channel.SEARCH_ENGINE.value, Channel.SOCIAL.value]


@dataclass(frozen=True)
class Log:
    """The views in a run's window, of any kind of page. An event has the visits that took in one of its articles."""

    run: Run

    @cached_property
    def frame(self) -> pl.DataFrame:
        return read_frame(self._clicks().annotate(seconds=Epoch("time")), _COLUMNS).sort("id")

    @cached_property
    def steps(self) -> Steps:
        views = self.frame
        referring = _pages_at(views.filter(~pl.col("channel").is_in(_FROM_NO_PAGE))["referrer"].unique())
        referrers = views["referrer"].replace_strict(referring, default=NONE, return_dtype=pl.Int64)
        columns = (*views["seconds", "reader", "article"], referrers)
        steps = forward_steps(Views(*(column.to_numpy() for column in columns)))
        if not self.run.event:
            return steps
        members = list(Article.objects.filter(events=self.run.event).values_list("pk", flat=True))
        return steps.within(pl.Series(steps.pages).is_in(members).to_numpy())

    def has_shrunk(self) -> bool:
        """Whether views were erased after they were read."""
        return self._clicks().filter(pk__lte=self.frame["id"].max() or 0).count() < len(self.frame)

    def _clicks(self) -> QuerySet[Click]:
        run = self.run
        clicks = Click.objects.filter(time__gte=run.as_of - run.window, time__lt=run.as_of)
        if run.event:
            clicks = clicks.filter(time__gte=run.event.starts)
            return clicks.filter(reader__in=clicks.filter(article__events=run.event).values("reader"))
        return clicks


def _pages_at(urls: pl.Series) -> dict[str, int]:
    keys = {}
    for url in urls:
        with suppress(ValueError):
            keys[url] = url_key(url)
    known = dict(ArticleUrl.objects.filter(key__in=among(list(set(keys.values())))).values_list("key", "article"))
    return {url: known[key] for url, key in keys.items() if key in known}
