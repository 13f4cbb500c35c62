import math

import numpy as np
import pytest
from scipy.sparse import csr_array

from detection.arrays import DAY, HOUR
from detection.coverage.arrivals import SinglePass
from detection.coverage.ranking import rank_coverage, topic_index
from detection.coverage.tfpdf import tf_pdf
from detection.coverage.verdicts import Balance, Verdict, judge
from detection.lifecycle.timeline import Timeline
from detection.sparse import tally
from detection.stories import Story
from detection.topics.inputs import Articles

NOW = 20_000.0 * DAY


def test_the_worked_example():
    counts = csr_array([[2, 1, 0], [1, 0, 1], [1, 1, 0], [0, 1, 0]])
    assert tf_pdf(counts, np.array([0, 0, 1, 1]), damping=0) == pytest.approx([3.196109, 2.928413, 0.497108], abs=1e-6)


@pytest.mark.parametrize("damping", [0, 30])
def test_it_agrees_with_the_formula_written_out(damping):
    random = np.random.default_rng(0)
    counts, sources = random.poisson(0.4, (60, 12)), random.integers(0, 5, 60)
    expected = np.zeros(12)
    for own in (counts[sources == source] for source in range(5)):
        share = (own > 0).sum(axis=0) / (len(own) + damping)
        expected += own.sum(axis=0) / math.hypot(*own.sum(axis=0)) * np.exp(share) * len(own) / (len(own) + damping)
    assert tf_pdf(csr_array(counts), sources, damping) == pytest.approx(expected)


def story_weights(articles):
    """`articles` are (source, story) pairs."""
    sources, stories = np.array(articles).T
    return tf_pdf(tally(np.arange(len(stories)), stories, (len(stories), stories.max() + 1)), sources)


@pytest.mark.parametrize("others", [0, 1, 2, 20, 300])
def test_eight_sources_with_one_article_outweigh_one_with_eight(others):
    routine = [(source, 2 + n) for source in range(8) for n in range(others)]
    weights = story_weights([*((source, 0) for source in range(8)), *[(8, 1)] * 8, *routine])
    assert weights[0] > weights[1]


@pytest.mark.parametrize("others", [3, 50, 1000])
def test_a_one_post_blog_does_not_lead(others):
    assert story_weights([(0, 0), (1, 1), (1, 1), *((1, 2 + n) for n in range(others))]).argmax() == 1


def covered(rows, window=DAY):
    """`rows` are (story, source, hours ago, headline)."""
    labels, sources, ages, titles = map(np.array, zip(*rows, strict=True))
    ids, yes = np.arange(len(rows)), np.ones(len(rows), bool)
    articles = Articles(ids, titles.tolist(), [""] * len(rows), NOW - ages * HOUR, yes, sources, yes)
    stories = [Story(str(n), tuple(ids[labels == n].tolist()), (), {}) for n in range(labels.max() + 1)]
    return rank_coverage(stories, articles, Timeline.before(NOW), window)


def test_the_index_starts_at_100_and_follows_the_sources_that_carry_a_story():
    fire = [(0, 0, 26.5, "Fire"), (0, 1, 25.5, "Fire"), (0, 2, 24.5, "Fire"), (0, 3, 12.5, "Fire")]
    (story,) = covered(fire).stories
    index = topic_index(story.weights, story.weights[0])
    assert index[[0, 1, 2, 14, -1]] == pytest.approx([100, 200, 300, 400, 100])


def test_only_the_window_lists_stories_and_terms():
    found = covered([(0, 0, 50, "Old flood"), (1, 0, 2, "Harbour fire"), (1, 1, 1, "Dock fire"), (2, 2, 1, "Zoo")])
    assert [story.story.title for story in found.stories] == ["1", "2"]
    assert found.terms[0][0] == "fire"
    assert "flood" not in dict(found.terms)


def test_a_window_under_an_hour_still_has_a_base():
    (story,) = covered([(0, 0, 2.9, "Fire"), (0, 1, 0.1, "Fire")], window=900).stories
    assert story.weights[0] > 0


def test_arrivals_join_the_nearest_story_or_start_one():
    stories = SinglePass([["Harbour fire closes docks", "Crews fight harbour fire"], ["Tram drivers strike"]])
    texts = ["Docks reopen after harbour fire", "Panda born at zoo", "Zoo names its panda", "the", "Tram strike ends"]
    assert [stories.place(text) for text in texts] == [0, 2, 2, 3, 1]


def test_verdicts():
    cases = [
        (Balance(readers=900, wanted=True, ours=1), Verdict.THIN),
        (Balance(readers=40, wanted=True), Verdict.THIN),
        (Balance(readers=40, wanted=True, theirs=1, rivals=1), Verdict.MISSED),
        (Balance(theirs=5, rivals=3), Verdict.MISSED),
        (Balance(readers=9, ours=6, exposed=6), Verdict.UNREAD),
        (Balance(readers=9, ours=6, exposed=1), None),
        (Balance(readers=900, wanted=True, ours=9, exposed=9), None),
        (Balance(readers=50, wanted=True, ours=2), None),
        (Balance(theirs=8, rivals=1), None),
    ]
    assert judge([subject for subject, _ in cases], rivals=4) == [verdict for _, verdict in cases]


def test_nothing_is_unread_where_no_reading_is_logged():
    assert judge([Balance(ours=9, exposed=9), Balance(theirs=2, rivals=1)], rivals=1) == [None, Verdict.MISSED]
