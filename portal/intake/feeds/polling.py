"""When each source is polled, and what its health is afterwards."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from portal.articles.addresses import host_of
from portal.articles.models import Source
from portal.base.locks import Busy, exclusive
from portal.intake import mastodon
from portal.intake.checks import storable
from portal.intake.feeds.following import poll_feed
from portal.intake.feeds.items import FeedError
from portal.intake.fetcher import Fetcher, FetchError
from portal.intake.report import Report

log = logging.getLogger(__name__)

LONGEST_BACK_OFF = timedelta(hours=6)
TURN = 30  # seconds after which a lane gives its worker back
FAILING = ""  # the lane that all failing sources share

# A poller may change `source.memory`, which is saved even if it then raises FetchError or FeedError.
POLLERS: dict[str, Callable[[Source, Fetcher], Report]] = {
    Source.Kind.FEED: poll_feed,
    Source.Kind.MASTODON: mastodon.poll_timeline,
}


def due_lanes() -> dict[str, list[int]]:
    """The ids of the sources that are due, the longest waiting first, in lanes that each take one worker at most.

    A host is a lane, so it gets one request at a time. However many sources hang, they soon share a single lane.
    """
    lanes: dict[str, list[int]] = {}
    for pk, address, failures in Source.objects.due().order_by("next_poll").values_list("pk", "address", "failures"):
        lanes.setdefault(FAILING if failures else host_of(address), []).append(pk)
    return lanes


def poll_lane(lane: str, ids: list[int]) -> None:
    with suppress(Busy), exclusive(f"polling {lane}", wait=False), Fetcher() as fetcher:
        ends = time.monotonic() + TURN
        for pk in ids:
            if source := Source.objects.due().filter(pk=pk).first():
                poll(source, fetcher)
            if time.monotonic() > ends:
                return


def poll(source: Source, fetcher: Fetcher) -> Report | None:
    """Poll `source` and record how it went, in its row and in `source`. None if it failed."""
    row = Source.objects.filter(pk=source.pk, **source.reading)  # no row, if an admin changes it meanwhile
    row.update(next_poll=timezone.now() + source.interval)
    report, asked = None, 0.0
    try:
        report = POLLERS[source.kind](source, fetcher)
        outcome = _summary(report)
    except FetchError as error:
        outcome, asked = str(error), error.retry_after or 0.0
    except FeedError as error:
        outcome = str(error)
    except Exception as error:
        log.exception("Polling source %d failed", source.pk)
        outcome = f"Groundswell itself failed with {type(error).__name__}. The worker's log has the details."
    now = timezone.now()
    source.failures = 0 if report else source.failures + 1
    source.last_poll, source.outcome = now, storable(outcome)[:1000]
    source.next_poll = now + max(back_off(source.interval, source.failures), timedelta(seconds=asked))
    if report:
        source.last_success = now
        source.last_news = now if report.added else source.last_news
    recorded = ("failures", "last_poll", "outcome", "next_poll", "last_success", "last_news", "memory")
    row.update(**{name: getattr(source, name) for name in recorded})
    return report


def back_off(interval: timedelta, failures: int) -> timedelta:
    """`interval`, doubled for each failure in a row."""
    return max(interval, min(interval * 2 ** min(failures, 10), LONGEST_BACK_OFF))


def _summary(report: Report) -> str:
    if not report.kept and not report.rejected:
        return "Nothing new."
    return f"{report}." + "".join(f" Item {number}: {cause}." for number, cause in report.faults[:1])
