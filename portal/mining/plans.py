"""The settings of a run: the admin's tuning, then the event's own, then a command's options."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Max

from portal.activity.models import Click, Search
from portal.articles.models import Article, Event, Post
from portal.mining.models import Run, Tuning
from portal.mining.models.tuning import LONGEST_SPAN, MOST_BUCKETS, SHORTEST_SPAN, check_spans


@dataclass(frozen=True)
class Overrides:
    method: str | None = None
    window: timedelta | None = None
    bucket: timedelta | None = None
    seed_threshold: float | None = None
    probability_threshold: float | None = None


def plan(
    analysis: str,
    as_of: datetime,
    event: Event | None = None,
    overrides: Overrides | None = None,
    tuning: Tuning | None = None,
) -> Run:
    """A run that is not stored yet. Raises ValidationError if the overrides do not fit together."""
    tuning = tuning or Tuning.load()
    usual = _settings(tuning, as_of, event, Overrides())
    chosen = _settings(tuning, as_of, event, overrides) if overrides else usual
    check_spans(chosen["window"], chosen["bucket"])
    return Run(analysis=analysis, event=event, as_of=as_of, overridden=chosen != usual, **chosen)


def _settings(tuning: Tuning, as_of: datetime, event: Event | None, given: Overrides) -> dict:
    if given.method not in (None, tuning.method):  # the admin's thresholds were chosen for the admin's method
        tuning = Tuning(method=given.method, window=tuning.window, bucket=tuning.bucket)
    window, bucket = tuning.window, tuning.bucket
    if event:
        window = event.window or min(max(as_of - event.starts, event.bucket or SHORTEST_SPAN), LONGEST_SPAN)
        bucket = event.bucket or bucket
    window = given.window or window
    if window / bucket > MOST_BUCKETS:
        bucket = timedelta(hours=1)
    seed, probability = tuning.thresholds()
    return {
        "method": tuning.method,
        "window": window,
        "bucket": given.bucket or min(bucket, window),
        "seed_threshold": seed if given.seed_threshold is None else given.seed_threshold,
        "probability_threshold": probability if given.probability_threshold is None else given.probability_threshold,
    }


def latest_moment() -> datetime | None:
    """One second after the newest click, search, post or dated article."""
    dated = Article.objects.filter(dated_by=Article.DatedBy.PUBLISHER)
    newest = [
        *(model.objects.aggregate(newest=Max("time"))["newest"] for model in (Click, Search, Post)),
        dated.order_by("-published").values_list("published", flat=True).first(),
    ]
    return max((time + timedelta(seconds=1) for time in newest if time), default=None)
