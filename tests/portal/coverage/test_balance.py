import pytest

from portal.activity.models import Channel
from portal.articles.models import Article, Source
from portal.mining.models import Curation, Run, Topic
from tests.portal.coverage.newsroom import BRIDGE, OPERA, hungry_day, mine, unmet
from tests.portal.factories import article, clicks, command


def subjects():
    return command("coverage", "--json")["subjects"]


def about(word):
    (subject,) = (subject for subject in subjects() if word in subject["title"].lower())
    return subject


def test_each_imbalance_is_named():
    hungry_day()
    mine()
    fire, bridge, opera = map(about, ["fire", "bridge", "opera"])
    assert [fire[key] for key in ("verdict", "readers", "ours", "theirs")] == ["thin", 80, 1, 3]
    assert (bridge["verdict"], sorted(bridge["rivals"])) == ("missed", ["Courier", "Post", "Wire"])
    assert (opera["verdict"], opera["ours"], opera["readers"]) == ("unread", 3, 1)
    assert fire["topic"] == command("topics", "--json")["topics"][0]["id"]
    assert "Covered by others, not by us" in command("coverage")


@pytest.mark.parametrize("fields", [{"channel": Channel.TRENDING}, {"network": 7}])
def test_neither_our_trending_box_nor_a_script_makes_a_story_read(fields):
    hungry_day()
    clicks(Article.objects.get(title=OPERA[0]), "", 200, **fields)
    mine()
    assert [about("opera")[key] for key in ("verdict", "readers")] == ["unread", 1]


def test_marking_a_source_as_ours_changes_the_verdict():
    hungry_day()
    Source.objects.filter(name="Post").update(ours=True)
    mine()
    assert [about("bridge")[key] for key in ("verdict", "ours", "theirs")] == [None, 1, 2]


def test_a_search_in_vain_joins_the_story_that_others_have_or_stands_alone():
    hungry_day()
    mine()
    unmet({"mayor resigns": 25, "mayor bridge": 5}, {"ferry timetable": 12})
    assert [about("bridge")[key] for key in ("verdict", "readers")] == ["missed", 30]
    assert about("bridge")["unanswered"] == ["mayor resigns", "mayor bridge"]
    assert [about("ferry")[key] for key in ("verdict", "ours", "story")] == ["thin", 0, None]


def test_what_editors_hide_block_or_withdraw_is_gone_without_a_new_run():
    hungry_day()
    mine()
    unmet({"ferry smear": 12})
    Curation.objects.create(kind="hide", topic=Topic.objects.get(title__icontains="fire"))
    Curation.objects.create(kind=Curation.Kind.BLOCK_TERM, text="smear")
    Article.objects.filter(title__in=BRIDGE).withdraw()
    assert [subject["title"] in OPERA for subject in subjects()] == [True]


def test_a_topic_of_bare_articles_counts_as_covered_by_us():
    hungry_day()
    clicks(article(""), "zoo panda", 90)
    mine()
    assert (about("panda")["ours"], about("panda")["story"]) == (1, None)


@pytest.mark.parametrize("top", [1, 2])
def test_a_short_list_still_has_every_verdict(top):
    hungry_day()
    mine()
    assert len(command("coverage", "--json", "--top", top)["subjects"]) == 3


def test_a_site_without_articles_has_no_coverage_run():
    clicks(article(""), "zoo panda", 90)
    mine()
    assert subjects() == []
    assert not Run.objects.filter(analysis="coverage")
