from dataclasses import replace

import pytest

from detection.arrays import HOUR, WEEK
from tests.detection.topics.town import NOW, usual_town

pytestmark = [pytest.mark.parametrize("seed", range(3)), pytest.mark.parametrize("method", ["adaptive", "paper"])]


def noisy_town(seed):
    town = usual_town(seed)
    town.read(list(range(len(town.titles))), 30, ["news", "harbour fire", "tram", ""])
    town.read([], 8, ["bridge toll", "toll"])
    town.actions = [(round(time), f"r{town.rng.randrange(400)}", *rest) for time, _, *rest in town.actions]
    return town


def mine(town, method, as_of=NOW):
    found = town.mine(as_of, method=method, seed_threshold=0)
    assert len(found.topics) > 1
    return replace(found, edges=(), history_edges=())


def test_the_order_of_rows_changes_nothing(seed, method):
    town = noisy_town(seed)
    before = mine(town, method)
    town.rng.shuffle(town.actions)
    assert mine(town, method) == before


def test_renamed_readers_change_nothing(seed, method):
    town = noisy_town(seed)
    before = mine(town, method)
    renamed = [(time, reader[::-1], query, article) for time, reader, query, article in town.actions]
    town.actions = sorted(renamed, key=lambda action: action[1])
    assert mine(town, method) == before


def test_a_shift_by_whole_weeks_changes_nothing(seed, method):
    town = noisy_town(seed)
    before = mine(town, method)
    town.actions = [(time - 9 * WEEK, *rest) for time, *rest in town.actions]
    town.published = [time - 9 * WEEK for time in town.published]
    after = mine(town, method, NOW - 9 * WEEK)
    assert after.unmet == before.unmet
    for one, other in zip(after.topics, before.topics, strict=True):
        assert replace(one, articles=(), signals=()) == replace(other, articles=(), signals=())
        odds = [{support.article: support.probability for support in topic.articles} for topic in (one, other)]
        assert odds[0] == pytest.approx(odds[1])


def test_a_run_never_sees_past_its_moment(seed, method):
    town = noisy_town(seed)
    before = mine(town, method)
    later = town.publish(["Harbour fire inquiry opens", "Tram strike ends"], 0)
    town.read(later + town.strike, 200, ["harbour fire", "TRAM STRIKE"], -1, HOUR)
    town.actions.append((NOW, "punctual", "tram strike", town.strike[0]))
    assert mine(town, method) == before


def test_probabilities_stay_within_0_and_1(seed, method):
    for topic in noisy_town(seed).mine(method=method, seed_threshold=0, probability_threshold=0).topics:
        assert all(0 <= value <= 1 for value in [topic.confidence, *(one.probability for one in topic.articles)])
        assert (topic.articles[0].article, topic.articles[0].probability) == (topic.seed, 1)
