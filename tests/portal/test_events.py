from datetime import timedelta

import pytest
from django.core.management import CommandError

from portal.articles.events import match_articles, matcher
from portal.articles.models import Article, Event
from portal.mining.models import Run
from tests.portal.factories import NOON, article, command, harbour_fire


@pytest.mark.parametrize(
    ("search", "text", "expected"),
    [
        ("harbour fire", "Fires rage at the Harbour", True),
        ("harbour fire", "Harbour dues rise", False),
        ("harbour fire, dock blaze", "Blaze at the docks", True),
        ("马航，MH370", "马航客机失联", True),
        ("马航 OR MH370", "寻找mh370", True),
        ("马航 护照", "马航客机失联", False),
        ("the", "the fire", False),
    ],
)
def test_matching(search, text, expected):
    assert matcher(search, "english")(text) is expected


def test_membership_follows_the_articles_and_the_event():
    fire, strike = harbour_fire()
    article("Old fire", NOON - timedelta(days=9))
    event = Event.objects.create(name="Fire", query="fire", starts=NOON - timedelta(days=1))
    match_articles(event)
    assert set(event.articles.all()) == set(fire)
    late = article("Inquiry", text="It will ask how the fire began.")
    Article.objects.filter(pk=fire[0].pk).update(title="Corrected")
    match_articles(event)
    assert set(event.articles.all()) == {*fire[1:], late}
    event.query = "tram"
    event.save()
    match_articles(event)
    assert set(event.articles.all()) == set(strike)


def test_an_event_scopes_mining_with_its_own_window_and_bucket():
    _, strike = harbour_fire()
    command("add_event", "Strike", "tram", "--from", "2026-03-01", "--window", "7d", "--bucket", "1d")
    command("mine", "--event", "strike", "--as-of", NOON.isoformat())
    topics = command("topics", "--event", "Strike", "--json")["topics"]
    assert {one["url"] for topic in topics for one in topic["articles"]} == {one.url for one in strike}
    run = Run.objects.get(analysis="topics")
    assert (run.window.days, run.bucket.days, run.overridden) == (7, 1, False)


def test_an_event_with_no_window_covers_its_whole_span():
    command("add_event", "Strike", "tram", "--from", "2026-03-01", "--to", "2026-03-09")
    command("mine", "--event", "Strike")
    assert Run.objects.get(analysis="topics").window == timedelta(days=8)


@pytest.mark.parametrize(
    ("options", "message"), [(["--to", "2026-02-01"], "ends after it starts"), (["--window", "5m"], "an hour")]
)
def test_a_bad_event_is_refused(options, message):
    with pytest.raises(CommandError, match=message):
        command("add_event", "Strike", "tram", "--from", "2026-03-01", *options)
