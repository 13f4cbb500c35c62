import pytest

from portal.articles.models import Article, Event, Source
from portal.coverage.models import Story
from portal.coverage.reading import story_at
from portal.mining.models import Run
from portal.mining.plans import plan
from portal.mining.runs import execute
from tests.portal.coverage.newsroom import FIRE, hours, mine, press_day, published
from tests.portal.factories import NOON, article, clicks, command


def stories(*options):
    return command("stories", "--json", *options)["stories"]


def urls(articles):
    return {each["url"] if isinstance(each, dict) else each.url for each in articles}


def test_stories_are_ranked_by_how_many_sources_carry_them():
    day = press_day()
    mine()
    assert [urls(story["articles"]) for story in stories()] == [urls(articles) for articles in day]
    fire = stories()[0]
    assert fire.keys() >= {"id", "title", "weight", "index", "stage"}
    assert fire["index"] > 200
    assert "harbour" in command("stories").lower()


def test_a_run_sees_nothing_later_and_no_bare_article():
    fire, *_ = press_day()
    article("")
    mine(NOON - hours(4.5))
    assert urls(fire[:2]) in [urls(story["articles"]) for story in stories()]
    mine()
    assert len(stories()) == 3


def test_ids_last_and_an_experiment_takes_none():
    press_day()
    mine()
    before = stories()
    late = published("Harbour fire inquiry opens at the docks", "Post", ago=-1)
    mine(NOON + hours(2), "--window", "12h")
    assert not {story["id"] for story in stories()} & {story["id"] for story in before}
    mine(NOON + hours(2))
    assert [story["id"] for story in stories()] == [story["id"] for story in before]
    assert late.url in urls(stories()[0]["articles"])


def test_replaying_the_past_keeps_ids_and_what_is_remembered():
    press_day()
    mine(NOON - hours(4.5))
    mine()
    remembered = list(Story.objects.order_by("pk").values())
    mine(NOON - hours(4))
    assert list(Story.objects.order_by("pk").values()) == remembered
    assert {story["id"] for story in stories()} <= {row["id"] for row in remembered}


def test_a_long_story_keeps_its_first_article_and_its_base():
    for day in range(10):
        published(FIRE[day % 4], "Post", ago=1 - 24 * day)
        mine(NOON + hours(24 * day), "--only", "stories")
    story = Story.objects.get()
    assert story.born == (NOON - hours(1)).timestamp()
    assert len(story_at(story).articles) == 10
    assert stories()[0]["index"] == 100


def test_a_withdrawn_article_leaves_a_stored_run():
    fire, *_ = press_day()
    mine()
    title = stories()[0]["title"]
    Article.objects.filter(title=title).update(visibility="withdrawn")
    assert stories()[0]["title"] != title
    assert len(stories()[0]["articles"]) == len(fire) - 1


def test_an_event_has_stories_of_its_own():
    fire, *_ = press_day()
    Event.objects.create(name="Fire", query="harbour fire", starts=NOON - hours(30))
    mine(NOON, "--event", "Fire")
    assert set().union(*(urls(story["articles"]) for story in stories("--event", "Fire"))) == urls(fire)


def test_a_window_without_articles_lists_nothing():
    press_day()
    mine()
    mine(NOON + hours(24 * 30))
    assert stories() == []
    assert "import_articles" in command("stories")


@pytest.mark.parametrize(
    ("change", "reruns"),
    [
        (lambda: None, set()),
        (lambda: article(""), set()),
        (lambda: clicks(Article.objects.first(), "", 1), {"coverage"}),
        (lambda: published("Zoo opens"), {"stories", "coverage"}),
        (lambda: Article.objects.filter(title=FIRE[0]).update(title="Corrected"), {"stories", "coverage"}),
        (lambda: Source.objects.update(ours=True), {"stories", "coverage"}),
    ],
)
def test_an_analysis_runs_again_only_when_its_data_changed(change, reruns):
    press_day()
    mine()
    change()
    later = NOON + hours(0.1)
    ran = {
        name for name in ("stories", "coverage") if execute(plan(name, later), unless_like=Run.objects.on_show(name))
    }
    assert ran == reruns
