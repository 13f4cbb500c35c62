from datetime import timedelta

import numpy as np
import pytest
from django.utils import timezone
from polars.testing import assert_frame_equal

from portal.activity import columns
from portal.activity.columns import count_actions, read_actions, roll_up
from portal.activity.models import Click, Rollup, Search
from portal.intake.clicks import save_clicks
from tests.portal.factories import NOON, article

pytestmark = pytest.mark.django_db
HOUR = timedelta(hours=1)
START, END = NOON - 5.5 * HOUR, NOON - 0.25 * HOUR


@pytest.fixture
def story():
    """Five busy hours around a quiet one."""
    story, rng = article("Harbour fire"), np.random.default_rng(0)
    for hour, count in enumerate([300, 300, 5, 300, 300, 300]):
        times = [NOON - HOUR * (hour + 1) + timedelta(seconds=int(s)) for s in rng.integers(0, 3600, count)]
        keys = rng.integers(-(2**63), 2**63, count).tolist()
        rows = list(zip(times, keys, strict=True))
        Click.objects.bulk_create(Click(time=t, reader=k, article=story, query='a "fire", 火') for t, k in rows)
        Search.objects.bulk_create(Search(time=t, reader=k, query="fire", results=3) for t, k in rows[:40])
    return story


def assert_true_to_the_rows(thinning=1):
    read, counted = read_actions(START, END, thinning), count_actions(START, END)
    Rollup.objects.all().delete()
    assert_frame_equal(read, read_actions(START, END, thinning), check_row_order=False)
    assert read["seconds"].is_sorted()
    assert counted == sum(model.objects.filter(time__gte=START, time__lt=END).count() for model in (Click, Search))
    assert counted / thinning / 3 < read.height <= counted / thinning * (1 if thinning == 1 else 3)


@pytest.mark.parametrize("thinning", [1, 4, 16, 64])
def test_rollups_hold_what_the_rows_do(story, thinning):
    roll_up()
    assert Rollup.objects.exclude(rows=None).count() == 5
    assert_true_to_the_rows(thinning)


def test_a_rolled_up_hour_is_not_read_from_the_log_again(story, django_assert_num_queries):
    roll_up()
    with django_assert_num_queries(1):
        assert read_actions(NOON - 2 * HOUR, NOON).height == 680


def _move(story):
    click = Click.objects.filter(time__gte=START).earliest("time")
    click.time = NOON - 1.5 * HOUR
    click.save()


@pytest.mark.parametrize(
    "change",
    [
        lambda story: save_clicks([{"time": NOON - 1.5 * HOUR, "user": "ann", "url": story.url}]),
        lambda story: Click.objects.create(time=NOON - 1.5 * HOUR, reader=1, article=story),
        lambda story: Click.objects.filter(reader__gt=0).update(reader=7),
        lambda story: story.clicks.update(article=article("Its successor")),
        lambda story: Search.objects.filter(reader__gt=0).delete(),
        lambda story: Click.objects.filter(time__gte=START).earliest("time").delete(),
        _move,
    ],
)
def test_a_change_to_the_past_shows_at_once_and_after_the_next_roll_up(story, change):
    roll_up()
    before = read_actions(START, END)
    change(story)
    changed = read_actions(START, END)
    assert not changed.equals(before)
    roll_up()
    assert_frame_equal(read_actions(START, END), changed, check_row_order=False)
    assert_true_to_the_rows()


def test_an_hour_that_changes_while_it_is_rolled_up_waits_for_the_next_turn(story, monkeypatch):
    pack = columns._packed
    monkeypatch.setattr(columns, "_packed", lambda rows: Search.objects.all().delete() and pack(rows))
    roll_up()
    assert_true_to_the_rows()


def test_live_rows_are_rolled_up_once_their_hour_has_settled(monkeypatch):
    now = timezone.now()
    Search.objects.bulk_create(Search(time=now, reader=n, query="fire") for n in range(300))
    roll_up()
    assert not Rollup.objects.exclude(rows=None).exists()
    monkeypatch.setattr(timezone, "now", lambda: now + 2 * HOUR)
    roll_up()
    assert Rollup.objects.exclude(rows=None).get().count == 300
