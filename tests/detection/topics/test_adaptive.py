from dataclasses import replace

import numpy as np
import pytest

from detection.arrays import DAY, HOUR, MINUTE
from detection.topics.identity import match
from detection.topics.inputs import Options
from detection.topics.mine import find_topics
from tests.detection.topics.town import FIRE, NOW, Town, members, usual_town


@pytest.fixture
def town():
    return usual_town()


def test_each_happening_is_one_topic_with_its_unclicked_articles(town):
    fire, strike = town.mine().topics
    assert (members(fire), fire.readers) == (town.fire, 60)
    assert (members(strike), strike.readers) == (town.strike, 25)
    assert fire.title in FIRE
    assert "harbour fire" in [phrase.lower() for phrase in fire.phrases]
    assert [query.query for query in fire.queries] == ["harbour fire", "docks fire"]


def test_the_crossword_is_no_topic_though_it_is_the_most_read(town):
    missed = town.mine().near_misses[0]
    assert ("crossword" in missed.title, missed.readers, missed.missed_because) == (True, 80, "usual")


def test_it_works_without_queries(town):
    town.actions = [(time, reader, "", article) for time, reader, _, article in town.actions]
    assert [members(topic) for topic in town.mine().topics] == [town.fire, town.strike]


def test_it_works_without_titles_and_names_a_topic_by_its_query(town):
    town.titles = [""] * len(town.titles)
    fire, strike = town.mine().topics
    assert (fire.title, members(fire), members(strike)) == ("harbour fire", town.fire[:3], town.strike)


def test_it_works_on_ten_minutes_of_history():
    town = Town()
    fire = town.publish(FIRE, HOUR)
    town.read(fire, 8, ["harbour fire"], 10 * MINUTE)
    assert [members(topic) for topic in town.mine().topics] == [fire]


def test_where_nothing_qualifies_it_says_why():
    town = Town()
    town.read(town.publish(FIRE, 7 * HOUR), 2)
    found = town.mine()
    assert (found.topics, [miss.missed_because for miss in found.near_misses]) == ((), ["few_readers"])


def test_an_empty_site_has_no_topics():
    found = Town().mine()
    assert (found.topics, found.near_misses, found.unmet, found.readers) == ((), (), (), 0)


def test_a_story_twenty_minutes_old_leads_one_with_more_readers_so_far(town):
    flood = town.publish(["River floods the old quarter"], 20 * MINUTE)
    town.read(flood, 20, ["flood"], 20 * MINUTE)
    assert [members(topic) for topic in town.mine().topics] == [flood, town.fire, town.strike]


def test_one_reader_makes_no_topic_however_often_they_come(town):
    town.actions += [(NOW - n, "fan", "otters", town.others[0]) for n in range(1, 2001)]
    assert [members(topic) for topic in town.mine().topics] == [town.fire, town.strike]


def test_a_log_whose_readers_all_have_one_name_says_so(town):
    town.actions = [(time, "anonymous", *rest) for time, _, *rest in town.actions]
    found = town.mine()
    assert (found.topics, {miss.missed_because for miss in found.near_misses}) == ((), {"robots"})


def test_a_script_that_changes_its_identity_makes_no_topic(town):
    people = len(town.actions)
    town.read(town.others[:1], 500, ["otters"])
    activity, articles = town.columns()
    networks = np.minimum(np.arange(len(town.actions)), people) + 1
    found = find_topics(replace(activity, networks=networks), articles, Options(NOW))
    assert [members(topic) for topic in found.topics] == [town.fire, town.strike]
    assert found.near_misses[0].missed_because == "one_network"


def test_a_stray_click_does_not_bring_its_article_in(town):
    town.read(town.others[:1], 1, ["harbour fire"])
    assert members(town.mine().topics[0]) == town.fire


def test_an_unread_article_on_an_earlier_happening_does_not_support_todays(town):
    town.publish(["Harbour fire drill held at north docks"], 6 * DAY)
    assert members(town.mine().topics[0]) == town.fire


def test_articles_read_in_the_same_visits_belong_together():
    town = usual_town()
    smoke = town.publish(["Smoke warning for schools", "Schools close as smoke spreads"], 7 * HOUR)
    opened = [action for action in town.actions if action[3] in town.fire and action[0] < NOW - MINUTE]
    town.actions += [(time + 30, reader, "", town.rng.choice(smoke)) for time, reader, _, _ in opened]
    assert [topic.readers for topic in town.mine().topics] == [60, 25]


def test_searches_that_nothing_satisfies_are_one_unmet_demand(town):
    town.read([], 18, ["bridge toll", "new bridge toll", "toll bridge price"])
    (gap,) = town.mine().unmet
    assert (gap.readers, len(gap.queries)) == (18, 3)


def test_a_large_story_is_one_topic_with_its_angles_inside(town):
    cause = ["Harbour fire: police suspect arson", "Arson arrest in harbour fire", "Harbour fire arson suspect charged"]
    ferries = ["Harbour fire cancels ferries", "Ferries diverted after harbour fire", "Harbour fire: ferries resume"]
    sides = [town.publish(titles, 6 * HOUR) for titles in (cause, ferries)]
    town.read(sides[0] + sides[1], 40, ["harbour fire"], 5 * HOUR)
    fire, _ = town.mine().topics
    assert len(fire.articles) == 10
    assert all(side in [sorted(angle.articles) for angle in fire.angles] for side in sides)


def test_raising_a_threshold_gives_fewer_topics_or_articles(town):
    assert [len(town.mine(seed_threshold=bar).topics) for bar in (0.75, 0.96, 1)] == [2, 1, 0]
    town.publish(["Insurers count cost of a year of storms, thefts and the harbour fire"], 5 * HOUR)
    assert [len(town.mine(probability_threshold=bar).topics[0].articles) for bar in (0.5, 0.955, 1)] == [5, 4, 1]


@pytest.mark.parametrize("options", [{"method": "magic"}, {"seed_threshold": 1.5}, {"window": 0}])
def test_bad_options_are_named(town, options):
    with pytest.raises(ValueError, match=next(iter(options)).replace("_", " ")):
        town.mine(**options)


def test_ids_last_through_growth_a_split_a_merge_and_a_comeback():
    assert match({1: [1, 2]}, [[1, 2, 3, 4, 5]]).inherited == (1,)
    assert match({1: [1, 2, 3]}, [[1], [2, 3]]).inherited == (None, 1)
    merged = match({1: [1], 2: [2, 3], 3: [9]}, [[1, 2, 3]])
    assert (merged.inherited, merged.merged) == ((2,), {1: 0})
    assert match({2: [1, 2, 3], 3: [9]}, [[9, 10]]).inherited == (3,)
