from dataclasses import replace

import numpy as np
import pytest

from benchmarks.columns import articles_of
from detection.arrays import DAY, HOUR
from detection.stories import find_stories
from tests.detection.topics.town import FIRE, NOW, OTHERS, STRIKE


def stories(titles, **columns):
    return find_stories(replace(articles_of(titles, [NOW - HOUR] * len(titles)), **columns), NOW)


def parts(titles, **columns):
    return [sorted(story.articles) for story in stories(titles, **columns) if len(story.articles) > 1]


def test_one_setting_serves_stories_of_two_and_of_two_hundred():
    rng = np.random.default_rng(0)
    words = [f"{one}{other}x" for one in "bcdfghjklm" for other in ("ar", "el", "im", "ot", "un", "yp", "ad", "ek")]
    election = [f"Mayor Holm election {' '.join(rng.choice(words, 3, replace=False))}" for _ in range(200)]
    assert parts([*election, *STRIKE[:2], *OTHERS]) == [list(range(200)), [200, 201]]


@pytest.mark.parametrize("titles", [[], ["Alone"], ["", ""], ["the", "of the"], OTHERS])
def test_unrelated_and_empty_articles_stay_apart(titles):
    assert [len(story.articles) for story in stories(titles)] == [1] * len(titles)


def test_chinese_headlines_are_grouped_and_named_by_whole_words():
    found = stories(
        ["东港码头发生火灾三人受伤", "东港码头火灾已被扑灭", "越南军机发现油迹", "济南军区将领调整", "动物园迎来水獭"]
    )
    assert [len(story.articles) for story in found] == [2, 1, 1, 1]
    assert "东港码头" in found[0].phrases


def test_a_shared_date_joins_nothing():
    titles = ["Crossword for Sunday 3 January", "Weather for Sunday 3 January", *OTHERS]
    assert not parts(titles, leads=["Sunday, January 3, 2027"] * 2 + [""] * 6)


def test_a_reprint_points_to_its_first_printing():
    titles = [f"{FIRE[0]} - Evening Post", FIRE[0], FIRE[1], *OTHERS]
    published = NOW - DAY + np.array([60, 0, *range(100, 107)], float)
    story = stories(titles, published=published, sources=np.arange(9))[0]
    assert (story.reprints, sorted(story.articles)) == ({0: 1}, [0, 1, 2])


def test_embeddings_join_headlines_that_share_few_words():
    titles = ["Blaze shuts busy port", "Docks closed by huge blaze overnight, say crews", *OTHERS]
    vectors = np.eye(8, dtype=np.float32)[[0, 0, 2, 3, 4, 5, 6, 7]]
    assert (parts(titles), parts(titles, embeddings=vectors)) == ([], [[0, 1]])


def test_the_order_of_import_changes_no_story():
    titles = [*FIRE, *STRIKE, *OTHERS]
    named = [
        {frozenset(order[n] for n in story.articles) for story in stories(order)} for order in (titles, titles[::-1])
    ]
    assert named[0] == named[1] >= {frozenset(FIRE), frozenset(STRIKE)}
