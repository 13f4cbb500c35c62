"""Which runs are due, and which old ones can go."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from portal.articles.events import match_articles
from portal.articles.models import Event
from portal.base.locks import Busy
from portal.mining.models import Run, Tuning
from portal.mining.plans import plan
from portal.mining.runs import TOPICS, execute, turn

TICK = 5  # seconds between looks at what is due, which is how a new interval applies without a restart
REST = 4  # an analysis other than topics rests this many times as long as it last ran
AFTERMATH = timedelta(days=1)
EVERY_RUN, HOURLY_RUNS = timedelta(hours=2), timedelta(days=30)


def scopes() -> list[Event | None]:
    """The site, and the events that go on or that ended or were edited lately."""
    now = timezone.now()
    lately = Q(ends=None) | Q(ends__gt=now - AFTERMATH) | Q(edited__gt=now - AFTERMATH)
    return [None, *Event.objects.filter(lately, starts__lt=now)]


def is_due(analysis: str, event: Event | None) -> bool:
    now = timezone.now()
    runs = Run.objects.filter(analysis=analysis, event=event, overridden=False, as_of__lte=now)
    if event and event.ends and event.ends <= now:  # mined once, up to its end
        return not runs.filter(as_of=event.ends, stored__gte=event.edited).exists()
    last = runs.order_by("-as_of", "-pk").values_list("as_of", "seconds").first()
    if not last:
        return True
    rest = max(Tuning.load().interval, timedelta(seconds=0 if analysis == TOPICS else REST * last[1]))
    return now - last[0] >= rest - timedelta(seconds=TICK / 2)


def run_if_due(analysis: str, event: Event | None) -> None:
    with suppress(Busy), turn(analysis, event, wait=False):
        if is_due(analysis, event):  # asked under the lock, so that two workers make one run
            if event:
                match_articles(event)
            run = plan(analysis, _as_of(event, timezone.now()), event)
            run.scheduled = True
            execute(run, unless_like=Run.objects.on_show(analysis, event))


def run_now(analysis: str, event: Event | None, as_of: datetime | None = None) -> None:
    with turn(analysis, event):
        if event:
            match_articles(event)
        execute(plan(analysis, as_of or _as_of(event, timezone.now()), event))


def _as_of(event: Event | None, now: datetime) -> datetime:
    return min(now, event.ends) if event and event.ends else now


def thin_history(now: datetime) -> None:
    """Of scheduled and failed runs, keep all for two hours, the last of each hour for 30 days, then of each day."""
    old = Run.objects.filter(Q(scheduled=True) | Q(status=Run.Status.FAILED), stored__lt=now - EVERY_RUN)
    kept, surplus = set(), []
    for pk, as_of, stored, *kind in old.order_by("-as_of").values_list(
        "pk", "as_of", "stored", "analysis", "event", "status"
    ):
        hour = int(as_of.timestamp() // 3600)
        slot = (*kind, hour if stored >= now - HOURLY_RUNS else timezone.localdate(as_of))
        if slot in kept:
            surplus.append(pk)
        kept.add(slot)
    for start in range(0, len(surplus), 20):  # short transactions: on SQLite, clicks wait for them
        Run.objects.filter(pk__in=surplus[start : start + 20]).delete()
