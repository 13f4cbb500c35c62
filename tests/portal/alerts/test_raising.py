from datetime import time, timedelta

import pytest
from django.utils import timezone

from portal.activity.models import Search
from portal.alerts.models import Alert, AlertSettings, Delivery, Destination
from portal.alerts.raising import raise_alerts, raise_digest
from portal.alerts.tasks import send_alerts
from portal.mining import curation
from portal.mining.reading import topics_of
from tests.portal.factories import NOON, article, clicks, harbour_fire, mine

MINUTE = timedelta(minutes=1)


def announced():
    return list(Alert.objects.order_by("pk").values_list("kind", "title"))


def fruitless(query, readers):
    Search.objects.bulk_create(
        Search(query=query, results=0, reader=10**6 + n, time=NOON - 20 * MINUTE) for n in range(readers)
    )


@pytest.fixture
def run():
    harbour_fire()
    clicks(article("Library opens a reading garden"), "reading garden", 8)
    return mine()


def test_growing_topics_are_announced_once_with_a_link(run):
    AlertSettings(portal_address="https://search.news.example/").save()
    desk = Destination.objects.create(name="Desk", address="https://hooks.example/1")
    Destination.objects.create(name="Digest only", address="https://hooks.example/2", alerts=False, digest=True)
    raise_alerts(run)
    raise_alerts(mine(NOON + MINUTE))
    fire, strike, _garden = topics_of(run)
    assert announced() == [("growing", fire.title), ("growing", strike.title)]
    assert f"https://search.news.example/topics/{fire.id}/" in Alert.objects.earliest("pk").body
    assert [delivery.destination for delivery in Delivery.objects.all()] == [desk, desk]


def test_a_watched_term_is_announced_whatever_its_size(run):
    AlertSettings(watched_terms="LIBRARY\nquarry", fewest_readers=1000).save()
    fruitless("quarry blast", 6)
    raise_alerts(mine())
    assert announced() == [("watched", "Library opens a reading garden"), ("unmet", "quarry blast")]


def test_a_hidden_topic_is_not_announced(run, editor):
    fire, strike, _garden = topics_of(run)
    curation.hide(editor, fire.finding.topic)
    raise_alerts(run)
    assert announced() == [("growing", strike.title)]


def test_a_merged_topic_is_no_news_under_its_new_id(run, editor):
    fire, strike, _garden = topics_of(run)
    Alert.objects.create(key=f"topic {strike.id}", kind="growing", title=strike.title, raised=NOON)
    curation.merge(editor, fire.finding.topic, strike.finding.topic)
    raise_alerts(mine(NOON + MINUTE))
    assert announced() == [("growing", strike.title)]


def test_unmet_demand_is_announced_once_and_not_if_assigned(editor):
    fruitless("kestrel academy", 30)
    fruitless("quarry blast", 20)
    curation.assign(editor, ["quarry blast"])
    raise_alerts(mine())
    raise_alerts(mine(NOON + MINUTE))
    assert announced() == [("unmet", "kestrel academy")]


def test_the_digest_comes_once_a_day_at_its_time(run):
    AlertSettings(digest_time=time(12, 30)).save()
    raise_digest(run, NOON)
    assert not announced()
    for later in (31, 32):
        raise_digest(run, NOON + later * MINUTE)
    assert announced() == [("digest", "What readers want, Monday 9 March")]
    assert Alert.objects.get().body.startswith(f"1. {topics_of(run)[0].title}\n   Readers: 60.")


def test_the_job_announces_a_fresh_run_and_never_a_replay(run):
    send_alerts()
    assert not announced()
    harbour_fire(now := timezone.now())
    mine(now)
    send_alerts()
    assert Alert.objects.filter(kind="growing").count() == 2
