"""Polling, on a schedule."""

from itertools import islice

from portal.base.jobs import app, periodic
from portal.intake.feeds.polling import due_lanes, poll_lane

TICK = 10
LANES_A_TICK = 100


@periodic(TICK)
def send_due_polls() -> None:
    """A job that no worker takes within a tick is dropped, and its sources are sent again."""
    for lane, ids in islice(due_lanes().items(), LANES_A_TICK):
        poll_sources.apply_async((lane, ids), expires=TICK)


@app.task
def poll_sources(lane: str, ids: list[int]) -> None:
    poll_lane(lane, ids)
