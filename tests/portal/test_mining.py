"""Runs from the command line: what they see, what they store and how ids last."""

from datetime import timedelta

import pytest
from django.core.management import CommandError

from portal.activity.models import Channel, Search
from portal.articles.models import Article
from portal.mining import detecting
from portal.mining.models import Finding, Run, Topic, Tuning
from portal.mining.plans import latest_moment
from tests.portal.factories import NOON, article, clicks, command, harbour_fire, mine

HOUR = timedelta(hours=1)


def listed(*options):
    return command("topics", *options, "--json")["topics"]


def test_topics_come_best_first_with_their_articles_and_queries():
    fire, strike = harbour_fire()
    mine()
    report = command("topics", "--json")
    first, second = report["topics"]
    assert report["as_of"] == "2026-03-09T12:00:00Z"
    assert (first["readers"], first["seed"], first["category"], first["stage"]) == (60, fire[0].url, "City", "birth")
    assert {one["url"] for one in first["articles"]} == {one.url for one in fire}
    assert first["queries"] == [{"query": "harbour fire", "readers": 50}, {"query": "docks fire", "readers": 10}]
    assert {one["url"] for one in second["articles"]} == {one.url for one in strike}
    assert "60 readers" in command("topics")


def test_a_topic_that_parts_from_the_one_that_took_it_in_has_its_own_id_again():
    harbour_fire()
    mine()
    fire, strike = (Topic.objects.get(pk=topic["id"]) for topic in listed())
    Topic.objects.filter(pk=strike.pk).update(merged_into=fire, merged_at=NOON + HOUR)
    Topic.objects.filter(pk=fire.pk).update(articles=fire.articles + strike.articles, last_seen=NOON + 2 * HOUR)
    for hours, successor in ((1.5, fire), (3, strike)):  # a replay of the past leaves the merge as it stands
        mine(NOON + hours * HOUR)
        assert [topic["id"] for topic in listed()] == [fire.pk, strike.pk]
        assert Topic.objects.get(pk=strike.pk).successor() == successor


def test_a_run_sees_nothing_at_or_after_its_moment():
    fire, _ = harbour_fire()
    clicks(fire[0], "harbour fire", 40, NOON)
    late = article("Harbour fire docks inquiry opens", NOON)
    mine()
    assert listed()[0]["readers"] == 60
    assert late.url not in str(listed())


def test_clicks_from_our_own_trending_box_are_not_demand():
    _, strike = harbour_fire()
    clicks(strike[0], "", 500, channel=Channel.TRENDING)
    mine()
    assert [topic["readers"] for topic in listed()] == [60, 20]


def test_readers_are_counted_by_channel():
    fire, _ = harbour_fire()
    clicks(fire[0], "", 7, channel=Channel.CAMPAIGN)
    assert mine().findings.first().channels == {str(Channel.SITE_SEARCH): 60, str(Channel.CAMPAIGN): 7}


def test_a_bare_article_goes_by_its_commonest_query_else_its_url():
    searched, linked = article(""), article("")
    clicks(searched, "Gears of War", 12)
    clicks(searched, "gears of war", 9)
    clicks(searched, "xbox", 15)
    clicks(linked, "", 20)
    mine()
    assert [topic["articles"][0]["title"] for topic in listed()] == ["Gears of War", linked.url]


def test_mining_a_moment_again_replaces_the_run_and_keeps_ids():
    harbour_fire()
    mine()
    ids = [topic["id"] for topic in listed()]
    mine()
    assert Run.objects.done("topics").count() == 1
    assert [topic["id"] for topic in listed()] == ids


def test_an_id_lasts_through_growth_and_a_comeback():
    fire, _ = harbour_fire()
    mine()
    original = listed()[0]["id"]
    mine(NOON + 48 * HOUR)
    assert listed() == []
    clicks(fire[0], "harbour fire", 90, NOON + 95 * HOUR)
    clicks(article("Harbour fire docks inquiry opens", NOON + 94 * HOUR), "harbour fire", 70, NOON + 95 * HOUR)
    mine(NOON + 96 * HOUR)
    assert listed()[0]["id"] == original
    assert sum(readers for _, readers in Topic.objects.get(pk=original).attention) == 220


def test_an_id_never_passes_to_an_earlier_run():
    harbour_fire()
    mine(NOON + HOUR)
    later = {topic["id"] for topic in listed()}
    mine()
    assert not later & {topic["id"] for topic in listed()}
    mine(NOON + 2 * HOUR)
    assert {topic["id"] for topic in listed()} == later


def test_an_experiment_changes_nothing_for_editors():
    harbour_fire()
    usual = mine()
    ids = {topic["id"] for topic in listed()}
    command("mine", "--as-of", NOON.isoformat(), "--window", "6h")
    assert not ids & {topic["id"] for topic in listed()}
    assert Run.objects.on_show("topics") == usual


def test_options_equal_to_the_tuning_are_no_experiment():
    command("mine", "--method", "adaptive", "--window", "1d")
    assert not Run.objects.get(analysis="topics").overridden


def test_another_method_takes_its_own_thresholds():
    Tuning(probability_threshold=0.2).save()
    command("mine", "--method", "paper")
    assert Run.objects.get(analysis="topics").probability_threshold == 0.7


def test_a_run_that_fails_while_storing_leaves_the_last_good_one(monkeypatch):
    harbour_fire()
    good = mine()
    topics = Topic.objects.count()
    monkeypatch.setattr(detecting, "_add_categories", lambda findings, _: setattr(findings[1], "readers", -1))
    with pytest.raises(CommandError, match="IntegrityError"):
        mine()
    assert Run.objects.on_show("topics") == good
    assert set(Finding.objects.values_list("run", flat=True)) == {good.pk}
    assert Topic.objects.count() == topics
    assert "IntegrityError" in Run.objects.get(status="failed").error


def test_a_withdrawn_article_leaves_past_results_and_takes_its_headline_along():
    harbour_fire()
    mine()
    title = listed()[0]["title"]
    Article.objects.filter(title=title).update(visibility=Article.Visibility.WITHDRAWN)
    assert title not in str(listed())
    assert listed()[0]["seed"] in [one["url"] for one in listed()[0]["articles"]]


def test_a_replay_makes_a_run_for_each_step_and_any_can_be_shown():
    harbour_fire()
    command("mine", "--from", "2026-03-09T10:00", "--every", "1h", "--as-of", "2026-03-09T12:00")
    assert [run.as_of.hour for run in Run.objects.done("topics").order_by("pk")] == [10, 11, 12]
    assert listed("--as-of", "2026-03-09T10:30") == []
    assert len(listed("--as-of", "2026-03-09T20:00+08:00")) == 2


def test_latest_is_a_second_after_the_newest_data():
    harbour_fire()
    article("Undated", NOON + 9 * HOUR, dated_by=Article.DatedBy.IMPORT)
    Search.objects.create(time=NOON, reader=1, query="ferry")
    assert latest_moment() == NOON + timedelta(seconds=1)
    assert "try --as-of latest" in command("mine")
    command("mine", "--as-of", "latest")
    assert len(listed()) == 2


def test_an_empty_site_mines_to_nothing():
    command("mine")
    assert listed() == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine", "--as-of", "03/04/2026"], "is not a time"),
        (["mine", "--window", "soon"], "is not a duration"),
        (["mine", "--window", "90d"], "to a month"),
        (["mine", "--window", "1h", "--bucket", "2h"], "length of the window"),
        (["mine", "--window", "30d", "--bucket", "1m"], "at most 1500 buckets"),
        (["mine", "--seed-threshold", "nan"], "from 0 to 1"),
        (["mine", "--every", "1h"], "needs --from"),
        (["mine", "--from", "2026-03-09", "--as-of", "2026-03-01"], "later than"),
        (["mine", "--from", "2020-01-01", "--as-of", "2026-01-01", "--every", "1m"], "the limit is"),
        (["mine", "--event", "nothing"], "no event called"),
        (["mine", "--timezone", "Mars/Olympus"], "not a time zone"),
        (["topics"], "Nothing has been mined yet"),
        (["topics", "--top", "0"], "whole number"),
    ],
)
def test_refusals_name_their_cause(arguments, message):
    with pytest.raises(CommandError, match=message):
        command(*arguments)
    assert not Run.objects.exists()
