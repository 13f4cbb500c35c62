"""Floors a little under the figures of docs/quality.md, on data from beside the checkout."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.columns import articles_of
from benchmarks.quality import caixin, data
from detection.arrays import DAY
from detection.stories import find_stories
from detection.topics.inputs import Options
from detection.topics.mine import find_topics
from tests.shared import shared


@pytest.fixture(autouse=True, scope="module")
def _present():
    shared("eval/score.py")


@pytest.fixture(scope="module")
def mh370(_present):
    activity, articles = data.caixin()
    return activity, articles, caixin.about(caixin.MH370, articles, data.march(8))


@pytest.mark.parametrize(("name", "floor"), [("stories-headlines.csv", 0.8), ("stories-posts.csv", 0.87)])
def test_stories(name, floor):
    rows = data.read(name)
    articles = articles_of([row["title"] for row in rows], np.random.default_rng(0).uniform(0, DAY, len(rows)))
    story_of = {pk: n for n, story in enumerate(find_stories(articles, DAY)) for pk in story.articles}
    guessed = [story_of[pk] for pk in range(len(rows))]
    assert data.scorer().b_cubed([row["story"] for row in rows], guessed)["f1"] >= floor


def test_simulated_traffic():
    world, activity, articles, _ = data.simulated(data.read("stories-headlines.csv"), 500, 0)
    urls = [url for _, url, _ in sorted(article for story in world.stories for article in story.articles)]

    def answer_at(now):
        topics = find_topics(activity, articles, Options(now)).topics
        return {"topics": [{"id": 0, "articles": [{"url": urls[one.article]} for one in t.articles]} for t in topics]}

    figures = data.scorer().judge_traffic(world, answer_at)
    assert min(figures[name] for name in ("topics_found", "ndcg10", "article_precision", "article_recall")) >= 0.88
    assert figures["top10_noise"] <= 0.08


def test_mh370_is_one_leading_topic(mh370):
    places = caixin.places(*mh370, data.march(11))
    assert places[1] >= 20
    assert len(places) <= 3


def test_mh370_leads_within_an_hour(mh370):
    _, articles, ours = mh370
    assert min(caixin.places(*mh370, articles.published[ours].min() + 3600)) <= 3


def test_mh370_as_an_event_has_episodes_on_different_days(mh370):
    activity, articles, ours = mh370
    options = Options(data.march(16), window=8 * DAY, bucket=DAY, episodes=True)
    episodes = find_topics(activity, replace(articles, readable=ours), options).topics[:10]
    assert len({articles.published[one.seed] // DAY for one in episodes if len(one.articles) > 1}) >= 3
