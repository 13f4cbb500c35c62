"""Whether searches and clicks are arriving as they should."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.db.models import Q, Sum
from django.utils import timezone

from portal.activity.drops import FIXES
from portal.activity.models import Channel, Click, Drop, Reason, Search

_SAMPLE = 1000
_DAY = timedelta(days=1)
_SHORTEST_SILENCE = timedelta(minutes=5)
_MISSED = 20  # rows that a silence must lack before it is more than chance
_CROWD = 5  # readers
_FAULTS = (Reason.FOREIGN_HOST, Reason.MALFORMED, Reason.THROTTLED, Reason.NOT_STORED)


@dataclass(frozen=True)
class Dropped:
    reason: Reason
    today: int
    week: int

    @property
    def fix(self) -> str:
        return str(FIXES[self.reason])

    @property
    def is_fault(self) -> bool:
        return self.reason in _FAULTS and self.today > 0


class Traffic:
    def __init__(self) -> None:
        self.now = timezone.now()
        searches, clicks = (model.objects.filter(time__lte=self.now).order_by("-time") for model in (Search, Click))
        shared = ("time", "reader", "network")
        rows = [*searches.values(*shared, "results")[:_SAMPLE], *clicks.values(*shared, "channel", "article")[:_SAMPLE]]
        self.newest: list[Any] = sorted(rows, key=lambda row: row["time"], reverse=True)[:_SAMPLE]
        self.last: datetime | None = self.newest[0]["time"] if rows else None

    @cached_property
    def last_hour(self) -> dict[str, int]:
        span = Q(time__range=(self.now - timedelta(hours=1), self.now))
        return {"searches": Search.objects.filter(span).count(), "clicks": Click.objects.filter(span).count()}

    @cached_property
    def has_stopped(self) -> bool:
        """Whether the silence has lasted a day, or this time yesterday was busy. A first day is set against itself."""
        if not self.last or (silence := self.now - self.last) < _SHORTEST_SILENCE:
            return False
        has_yesterday = Click.objects.filter(time__lt=self.last - _DAY).exists()
        usual = (self.last - _DAY, self.now - _DAY) if has_yesterday else (self.last - silence, self.last)
        counts = (model.objects.filter(time__range=usual)[:_MISSED].count() for model in (Search, Click))
        return silence > _DAY or sum(counts) >= _MISSED

    @cached_property
    def is_one_network(self) -> bool:
        """Whether nine in ten of the latest readers share a network, as all do behind an unconfigured proxy."""
        readers = Counter(network for _, network in {(row["reader"], row["network"]) for row in self._today} if network)
        return any(count >= max(_CROWD, 0.9 * readers.total()) for count in readers.values())

    @property
    def _today(self) -> list[Any]:
        """Networks get new keys at midnight."""
        zone = timezone.get_default_timezone()
        today = timezone.localdate(self.now, zone)
        return [row for row in self.newest if row["time"].astimezone(zone).date() == today]

    def channels(self) -> list[tuple[Any, float]]:
        counts = Counter(row["channel"] for row in self.newest if "channel" in row)
        return [(Channel(channel).label, count / counts.total()) for channel, count in counts.most_common()]

    def drops(self) -> list[Dropped]:
        today = timezone.localdate(self.now, timezone.get_default_timezone())
        sums = Drop.objects.filter(day__gt=today - 7 * _DAY).values_list("reason")
        rows = sums.annotate(today=Sum("count", filter=Q(day=today), default=0), week=Sum("count"))
        dropped = (Dropped(Reason(reason), *counts) for reason, *counts in rows)
        return sorted(dropped, key=lambda one: (not one.is_fault, -one.week))
