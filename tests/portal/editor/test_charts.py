from datetime import datetime, timedelta
from itertools import pairwise

import pytest
from django.utils import timezone

from portal.articles.models import Article
from portal.editor.charts.axes import TimeAxis, value_axis
from portal.editor.charts.time import TimeChart
from portal.editor.templatetags.charts import attention_chart
from tests.portal.editor.pages import read, texts
from tests.portal.factories import NOON


def ticks(start, hours, zone):
    first = datetime.fromisoformat(start).timestamp()
    with timezone.override(zone):
        return TimeAxis(first, first + hours * 3600).ticks()


def test_the_hour_that_the_clocks_repeat_is_told_apart():
    marks = ticks("2026-10-24T23:00Z", 5, "Europe/London")
    assert [mark.label for mark in marks] == ["25 Oct", "01:00 BST", "01:00 GMT", "02:00", "03:00", "04:00"]
    assert [mark.at for mark in marks] == [0, 20, 40, 60, 80, 100]


def test_the_hour_that_the_clocks_skip_takes_no_room():
    assert [mark.label for mark in ticks("2026-03-29T00:00Z", 5, "Europe/London")][:3] == ["29 Mar", "02:00", "03:00"]


@pytest.mark.parametrize("zone", ["UTC", "Asia/Kathmandu", "America/Santiago"])
@pytest.mark.parametrize("hours", [0.2, 1, 7, 24, 72, 24 * 8, 24 * 31, 24 * 400, 24 * 9000])
def test_any_span_has_a_few_ticks_in_order(zone, hours):
    places = [mark.at for mark in ticks("2026-09-05T17:23Z", hours, zone)]
    assert 2 <= len(places) <= 9
    assert all(0 <= left < right <= 100 for left, right in pairwise(places))


@pytest.mark.parametrize(("highest", "labels"), [(0, "0 1"), (3, "0 1 2 3"), (7300, "0 2k 4k 6k 8k")])
def test_levels_are_round(highest, labels):
    assert [level.label for level in value_axis(highest)[1]] == labels.split()


def test_bands_follow_the_stages():
    chart = TimeChart("Readers", [0, 10, 20, 30, 40], [("Readers", [0, 2, 9, 4])], [(1, "birth"), (2, "growth")])
    assert [(band.stage, band.x, band.width) for band in chart.bands] == [("birth", 25, 25), ("growth", 50, 50)]


@pytest.mark.parametrize(("end", "steps"), [(10_860, 3), (13_000, 4)])
def test_an_hour_that_has_barely_begun_is_not_drawn_as_a_collapse(end, steps):
    assert attention_chart("Posts", [0, 3600, 7200, 10_800, end], [5, 9, 14, 0]).count("<tr data-x") == steps


def test_the_timeline_places_topics_by_their_seeds(editor_client, news, fire, strike):
    Article.objects.filter(pk__in=[one.pk for one in news[0]]).update(published=NOON - timedelta(hours=6))
    Article.objects.filter(pk__in=[one.pk for one in news[1]]).update(published=NOON - timedelta(hours=18))
    page = read(editor_client, "/timeline/?span=24h")
    assert texts(page, "li.lane h2") == [fire.title, strike.title]
    assert [dot.attributes["cx"] for dot in page.css(".track .seed-dot")] == ["75.0%", "25.0%"]


def test_an_old_seed_waits_at_the_edge_and_does_not_stretch_the_axis(editor_client, news):
    usual = texts(read(editor_client, "/timeline/"), ".axis text")
    Article.objects.filter(pk__in=[one.pk for one in news[1]]).update(published=NOON - timedelta(days=365))
    page = read(editor_client, "/timeline/")
    assert texts(page, ".axis text") == usual
    assert texts(page, ".track text") == ["← seed of 9 Mar 2025"]
