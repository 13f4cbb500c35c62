from portal.articles.models import Event, Post
from portal.mining.models import Run
from portal.mining.plans import plan
from portal.mining.runs import execute
from tests.portal.coverage.newsroom import chatter, hours, mine, posts
from tests.portal.factories import NOON, command, harbour_fire


def themes(*options):
    return command("themes", "--json", *options)["themes"]


def test_themes_have_words_that_came_and_went_and_link_to_the_readers_topic():
    chatter()
    harbour_fire()
    mine()
    fire, panda = themes()
    assert {"HarbourFire", "docks"} <= set(fire["words"])
    assert "arson" in [word.lower() for word in fire["came"]]
    assert "smoke" in fire["went"]
    assert fire["weight"] > panda["weight"]
    assert "rson" in fire["leading_posts"][0]["text"]
    assert (fire["topic"], panda["topic"]) == (command("topics", "--json")["topics"][0]["id"], None)
    assert "−smoke" in command("themes")


def test_a_theme_keeps_its_id_when_another_overtakes_it():
    chatter()
    mine()
    fire, panda = themes()
    posts(["Baby panda at the zoo gets a name"] * 200, ago=-1)
    mine(NOON + hours(2))
    assert [theme["id"] for theme in themes()] == [panda["id"], fire["id"]]


def test_an_event_has_only_the_posts_that_match_it():
    chatter()
    Event.objects.create(name="Panda", query="panda", starts=NOON - hours(30))
    mine(NOON, "--event", "Panda")
    assert sum(theme["posts"] for theme in themes("--event", "Panda")) == 40


def test_without_posts_there_is_no_run_and_an_empty_list():
    harbour_fire()
    mine()
    assert not Run.objects.filter(analysis="themes")
    assert themes() == []


def test_new_likes_are_a_change_and_a_later_minute_is_not():
    chatter()
    mine()

    def rerun():
        return execute(plan("themes", NOON + hours(0.1)), unless_like=Run.objects.on_show("themes"))

    assert rerun() is None
    Post.objects.filter(pk=Post.objects.first().pk).update(likes=2**62)
    assert rerun().status == "done"
