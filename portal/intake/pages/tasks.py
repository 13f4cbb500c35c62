"""Fetching pages, on a schedule."""

from contextlib import suppress
from datetime import timedelta

from portal.base.jobs import periodic
from portal.base.locks import Busy, exclusive
from portal.intake.pages.fetching import fetch_due, queue_opened, queue_unknown

_OPENED_EVERY = 600


@periodic(15)
def fetch_pages() -> None:
    with suppress(Busy), exclusive("fetching pages", wait=False):
        queue_unknown()
        fetch_due()


@periodic(_OPENED_EVERY)
def recheck_opened_pages() -> None:
    queue_opened(timedelta(seconds=2 * _OPENED_EVERY))
