from django.utils import timezone

from portal.articles.models import Article
from portal.base.jobs import app
from portal.coverage import tasks
from portal.coverage.arrivals import place_arrivals
from portal.coverage.models import Arrival, Story
from portal.coverage.reading import story_at
from tests.portal.coverage.newsroom import hours, mine, press_day, published
from tests.portal.factories import NOON, command

LATER = NOON + hours(1)


def report():
    return command("stories", "--json")


def story_of(article):
    return Arrival.objects.get(article=article).story_id


def test_articles_join_or_start_a_story_at_once_and_the_next_run_keeps_the_ids():
    press_day()
    mine()
    fire = report()["stories"][0]["id"]
    late = published("Harbour fire inquiry opens at the docks", "Post", ago=-0.1)
    panda = published("Baby panda born at the zoo", ago=-0.2)
    place_arrivals(LATER)
    second = published("Zoo names its baby panda", "Wire", ago=-0.3)
    place_arrivals(LATER)
    zoo = story_of(panda)
    assert [(one["url"], one["story"]) for one in report()["arrivals"]] == [
        (second.url, zoo),
        (panda.url, zoo),
        (late.url, fire),
    ]
    assert late in story_at(Story.objects.get(pk=fire)).articles
    assert Story.objects.count() == 4

    mine(LATER)
    ids = {each["url"]: story["id"] for story in report()["stories"] for each in story["articles"]}
    assert (ids[late.url], ids[panda.url], ids[second.url]) == (fire, zoo, zoo)
    assert report()["arrivals"] == []


def test_only_new_articles_of_the_window_are_placed():
    fire, *_ = press_day()
    place_arrivals(LATER)
    mine()
    Article.objects.filter(pk=fire[0].pk).update(section="City")
    published("Last year's harbour fire", ago=9000)
    published("Tomorrow's harbour fire", ago=-20)
    published("")
    place_arrivals(LATER)
    assert not Arrival.objects.exists()


def test_a_replay_of_the_past_leaves_arrivals_in_place():
    press_day()
    mine()
    late = published("Harbour fire inquiry opens at the docks", "Post", ago=5)
    place_arrivals(LATER)
    mine(NOON - hours(1))
    assert Arrival.objects.get().article == late


def test_the_job_is_scheduled_and_places_what_arrives_now():
    now = timezone.now()
    press_day(now)
    mine(now - hours(1))
    late = published("Harbour fire inquiry opens at the docks", "Post", 0.1, now)
    assert tasks.place_arrivals.name in app.conf.beat_schedule
    tasks.place_arrivals()
    assert Arrival.objects.get().article == late
