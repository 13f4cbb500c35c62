"""All that counting a request needs from the database. A web process keeps a copy, which outlasts an outage."""

from functools import cached_property

from django.utils import timezone

from portal.activity.channels import Channels
from portal.activity.keys import READERS, DayKeys, Hasher, hasher
from portal.base.models import Site


class Rules:
    def __init__(self) -> None:
        self.site = Site.load()
        self.channels = Channels(self.site)

    @cached_property
    def day_keys(self) -> DayKeys:
        return DayKeys(timezone.localdate(timezone=timezone.get_default_timezone()))

    @cached_property
    def named(self) -> Hasher:
        return hasher(READERS)


_kept: Rules | None = None


def keep_rules() -> None:
    """Read them again. Whoever calls this once must go on calling it."""
    global _kept
    _kept = Rules()
    _kept.day_keys  # noqa: B018  (read now, so that no request waits for it)


def rules_are_kept() -> bool:
    return _kept is not None


def current_rules() -> Rules:
    return _kept or Rules()
