"""Cutting time into the steps of a series."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import numpy as np

from detection.arrays import DAY, HOUR, Floats
from detection.topics.inputs import Options
from detection.topics.methods import lookback

_A_MONDAY = datetime(2001, 1, 1)  # noqa: DTZ001 - a reading of the wall clock, in whichever zone
_MOST_STEPS = 400


def bucket_edges(options: Options) -> Floats:
    """The window's ends and each turn of the local clock between them, so the first and last bucket may be partial.

    Weeks start on Monday, and a bucket of 28 to 31 days is a calendar month.
    """
    zone, bucket = ZoneInfo(options.zone), options.bucket
    start, end = options.as_of - options.window, options.as_of
    first = datetime.fromtimestamp(start, zone).replace(tzinfo=None)
    into_bucket = (first - _A_MONDAY).total_seconds() % bucket
    steps = range(int(options.window // bucket) + 4)
    if bucket <= HOUR:  # elapsed time, so that an hour that the clock repeats is two buckets
        turns = [start - into_bucket + step * bucket for step in steps]
    elif 28 * DAY <= bucket <= 31 * DAY:
        months = (
            divmod(first.year * 12 + first.month + step, 12) for step in range(int(options.window / DAY / 28) + 1)
        )
        turns = [datetime(year, month + 1, 1, tzinfo=zone).timestamp() for year, month in months]
    else:
        readings = (first + timedelta(seconds=step * bucket - into_bucket) for step in steps)
        turns = [reading.replace(tzinfo=zone).timestamp() for reading in readings]
    return np.unique([start, *(turn for turn in turns if start + 1e-3 < turn < end - 1e-3), end]).astype(float)


def history_edges(options: Options) -> Floats:
    """Equal steps back from the as-of time over all that a pass reads: hours, or longer where those are too many."""
    span = lookback(options.window)
    step = next((step for step in (HOUR, 6 * HOUR, DAY) if span <= _MOST_STEPS * step), 7 * DAY)
    return options.as_of - step * np.arange(span // step, -1, -1, dtype=float)
