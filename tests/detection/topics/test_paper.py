import random
from math import prod

import pytest

from benchmarks.columns import activity_of, articles_of
from detection.arrays import HOUR
from detection.topics.inputs import Options
from detection.topics.mine import find_topics
from tests.detection.topics.oracle import Oracle

A, B, C, D = range(4)
EXAMPLE = [
    (0, "plane crash", A, 6),
    (0, "alps plane crash", A, 2),
    (1, "crash pilot", A, 1),
    (0, "plane crash", B, 2),
    (1, "crash pilot", B, 1),
    (1, "alps plane crash", D, 1),
    (2, "ski alps", D, 1),
    *[(bucket, "weather", C, 1) for bucket in range(4)],
]
CLICKS = [(bucket * HOUR + n, f"r{n}", query, article) for bucket, query, article, k in EXAMPLE for n in range(k)]


def mine(actions=CLICKS, method="paper", seed=0.0, probability=None):
    size = max(action[3] for action in actions) + 1
    options = Options(4 * HOUR, method, 4 * HOUR, seed_threshold=seed, probability_threshold=probability)
    return find_topics(activity_of(actions), articles_of([f"Article {n}" for n in range(size)], [0] * size), options)


def signals(topic):
    return [signal.value for signal in topic.signals]


def support(topic):
    return {one.article: one.probability for one in topic.articles}


def test_the_worked_example():
    found = {topic.seed: [*signals(topic), topic.score] for topic in mine().topics}
    assert found == {
        A: pytest.approx([0.7484, 1, 1, 0.7875, 0.5893], abs=1e-4),
        B: pytest.approx([0.5409, 0.2696, 0.6309, 0.8333, 0.0767], abs=1e-4),
        C: pytest.approx([0, 0.4608, 0, 1, 0], abs=1e-4),
        D: pytest.approx([0.5, 0, 0.6309, 0.8027, 0], abs=1e-4),
    }


@pytest.mark.parametrize(("threshold", "expected"), [(0.7, {A: 1}), (0.3, {A: 1, B: 1, D: 1})])
def test_the_worked_example_propagates_all_or_nothing(threshold, expected):
    assert support(mine(probability=threshold).topics[0]) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("method", "score"), [("paper-click", 0.7484), ("paper-search", 0.7875)])
def test_a_half_of_the_method_ranks_by_its_own_mode(method, score):
    assert mine(method=method).topics[0].score == pytest.approx(score, abs=1e-4)


def test_under_the_printed_threshold_the_best_seeds_are_near_misses():
    found = mine(seed=None)
    assert not found.topics
    assert (found.near_misses[0].seed, found.near_misses[0].missed_because) == (A, "low_score")


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_the_oracle(seed):
    rng = random.Random(seed)
    words = ["harbour", "Fire", "fires", "tram", "strike", "the", "zoo", "docks"]
    queries = [" ".join(rng.choices(words, k=rng.randint(1, 3))) for _ in range(25)]
    picks = [rng.randrange(len(queries)) for _ in range(rng.randint(5, 200))]
    actions = [(rng.uniform(0, 4 * HOUR), "r", queries[n], n // 2 + rng.randrange(3)) for n in picks]
    threshold = rng.choice([0.11, 0.31, 0.71])
    oracle, topics = Oracle(actions, 0, HOUR, 4), mine(actions, probability=threshold).topics
    expected = oracle.signals()
    assert {topic.seed for topic in topics} == set(expected)
    for topic in topics:
        assert [*signals(topic), topic.score] == pytest.approx([*expected[topic.seed], prod(expected[topic.seed])])
        assert support(topic) == pytest.approx(oracle.support(topic.seed, threshold), abs=1e-5)
