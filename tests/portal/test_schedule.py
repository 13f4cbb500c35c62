from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from portal.articles.models import Event
from portal.mining import schedule
from portal.mining.models import Run, Tuning
from portal.mining.plans import plan
from portal.mining.runs import turn
from tests.portal.factories import NOON, harbour_fire

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


def stored(as_of, at=None, **fields):
    run = plan("topics", as_of)
    vars(run).update({"scheduled": True, "stored": at or as_of} | fields)
    run.save()
    return run


def test_a_run_is_due_once_an_interval_and_a_new_interval_applies_at_once():
    stored(timezone.now() - MINUTE / 2)
    schedule.run_if_due("topics", None)
    assert Run.objects.count() == 1
    Tuning(interval=timedelta(seconds=20), seed_threshold=0.9).save()
    schedule.run_if_due("topics", None)
    schedule.run_if_due("topics", None)
    assert Run.objects.count() == 2
    assert Run.objects.on_show("topics").seed_threshold == 0.9


@pytest.mark.django_db(transaction=True)
def test_runs_of_one_scope_never_overlap():
    event = Event.objects.create(name="Fire", query="fire", starts=timezone.now() - DAY)

    def other_worker():
        for scope in (None, event):
            schedule.run_if_due("topics", scope)
        connection.close()

    with turn("topics", None), ThreadPoolExecutor() as pool:
        pool.submit(other_worker).result()
    assert [run.event for run in Run.objects.all()] == [event]


def test_an_ended_event_is_mined_up_to_its_end_once_for_each_edit():
    harbour_fire()
    event = Event.objects.create(name="Fire", query="fire", starts=NOON - DAY, ends=NOON)
    assert schedule.scopes() == [None, event]
    schedule.run_if_due("topics", event)
    assert Run.objects.on_show("topics", event).as_of == NOON
    assert not schedule.is_due("topics", event)
    event.save()
    assert schedule.is_due("topics", event)


def test_history_thins_by_when_it_was_stored():
    now = NOON + 60 * DAY
    recent = [stored(now - n * MINUTE) for n in (1, 2, 3)]
    hourly = [stored(now - DAY + n * MINUTE) for n in (10, 50, 70)]
    daily = [stored(NOON + n * HOUR) for n in (1, 5, 25)]
    restored = [stored(NOON - DAY + n * MINUTE, at=now) for n in (1, 2)]
    replayed = [stored(NOON - 2 * DAY + n * MINUTE, scheduled=False) for n in (1, 2)]
    schedule.thin_history(now)
    assert set(Run.objects.all()) == {*recent, *hourly[1:], *daily[1:], *restored, *replayed}
