from contextlib import suppress
from datetime import datetime

from django.utils import timezone

from portal.activity import columns
from portal.articles.models import Event
from portal.base.jobs import BACKGROUND_QUEUE, TOPICS_QUEUE, app, job, periodic
from portal.base.locks import Busy, exclusive
from portal.mining import assignments, marks, replay, schedule  # noqa: F401  (workers find the replay's job here)
from portal.mining.runs import TOPICS, analyses

_LOOK_AGAIN = 30  # seconds; an analysis whose data has not changed stays due, so it is asked less often
_ROLLED_AT_ONCE = 2000  # hours; an import of years is rolled up over several turns


@periodic(schedule.TICK, TOPICS_QUEUE)
def send_due_topics() -> None:
    for event in schedule.scopes():
        if schedule.is_due(TOPICS, event):
            run_if_due.apply_async((TOPICS, event and event.pk), queue=TOPICS_QUEUE, expires=60)


@periodic(_LOOK_AGAIN, TOPICS_QUEUE)
def send_due_analyses() -> None:
    for event in schedule.scopes():
        for name in analyses().keys() - {TOPICS}:
            if schedule.is_due(name, event):
                run_if_due.apply_async((name, event and event.pk), queue=BACKGROUND_QUEUE, expires=_LOOK_AGAIN)


@app.task
def run_if_due(analysis: str, event_id: int | None) -> None:
    for event in _scope(event_id):
        schedule.run_if_due(analysis, event)


@job(TOPICS_QUEUE)
def mine_now(event_id: int | None = None, as_of: str | None = None) -> None:
    """Mine topics now, or as of an ISO time, with the admin's tuning. The other analyses follow in the background."""
    for event in _scope(event_id):
        schedule.run_now(TOPICS, event, datetime.fromisoformat(as_of) if as_of else None)
        analyse_now.delay(event_id, as_of)


@app.task
def analyse_now(event_id: int | None, as_of: str | None) -> None:
    for event in _scope(event_id):
        for name in list(analyses())[1:]:
            schedule.run_now(name, event, datetime.fromisoformat(as_of) if as_of else None)


@periodic(60)
def roll_up() -> None:
    with suppress(Busy), exclusive("roll up", wait=False):
        columns.roll_up(most=_ROLLED_AT_ONCE)


@periodic(600)
def thin_history() -> None:
    schedule.thin_history(timezone.now())


@periodic(30)
def clear_met_assignments() -> None:
    assignments.clear_met_assignments(timezone.now())


@periodic(3600)
def readjust() -> None:
    marks.readjust(timezone.now())


def _scope(event_id: int | None) -> list[Event | None]:
    """Empty if the event was deleted while its job waited."""
    return [None] if event_id is None else list(Event.objects.filter(pk=event_id))
