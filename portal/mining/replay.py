"""A replay spread over the workers. They mine its moments side by side and store them in order, so ids pass on."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone

from portal.base.jobs import app
from portal.mining.models import Run
from portal.mining.runs import execute, key_of, turn

PATIENCE = timedelta(minutes=10)  # for one run
_AHEAD = 8  # runs sent before they are needed; more would keep other jobs waiting
_SPANS = ("window", "bucket")


class Overdue(Exception):
    pass


def on_workers(planned: Sequence[Run]) -> Iterator[Run]:
    """Each run once it is stored or has failed. Raises `Overdue` if one does not come."""
    began, sent = timezone.now(), 0
    for place, run in enumerate(planned):
        while sent < min(place + _AHEAD, len(planned)):
            replay_moment.delay(_as_json(planned[sent]), key_of(planned[sent - 1]) if sent else None, began)
            sent += 1
        yield _wait_for(key_of(run), began)


@app.task
def replay_moment(plan: dict[str, Any], previous: dict[str, Any] | None, began: datetime) -> None:
    run = Run(**plan | {name: timedelta(seconds=plan[name]) for name in _SPANS})

    @contextmanager
    def in_order() -> Iterator[None]:
        if previous:
            _wait_for(previous, began)
        with turn(run.analysis, run.event):
            yield

    execute(run, storing=in_order())


def _as_json(run: Run) -> dict[str, Any]:
    thresholds = {name: getattr(run, name) for name in ("seed_threshold", "probability_threshold")}
    return key_of(run) | thresholds | {name: getattr(run, name).total_seconds() for name in _SPANS}


def _wait_for(key: dict[str, Any], began: datetime) -> Run:
    deadline = timezone.now() + PATIENCE
    while not (run := Run.objects.filter(**key, stored__gte=began).order_by("-pk").first()):
        if timezone.now() > deadline:
            raise Overdue(f"No worker has mined {key['as_of']:%Y-%m-%d %H:%M %Z} in ten minutes. Is one running?")
        time.sleep(0.1)
    return run
