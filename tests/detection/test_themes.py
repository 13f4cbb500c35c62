from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.decomposition import LatentDirichletAllocation

from benchmarks.themes import b_cubed, overlapped, read_posts, tracked
from detection.arrays import DAY, HOUR
from detection.lifecycle.timeline import Timeline
from detection.sparse import unit_rows
from detection.themes import lda
from detection.themes.find import find_themes
from detection.themes.linking import closest
from detection.themes.posts import Posts, post_terms, post_weights, rise
from detection.themes.tracking import cut_windows
from detection.themes.window import steer
from tests.shared import shared

NOW = 20_000.0 * DAY
FIRE = "harbour fire docks smoke warehouse crews"
PANDA = "baby panda zoo keeper bamboo cub"
STRIKE = "tram strike drivers union pay depot"
NUMBERS = ("likes", "comments", "reposts", "followers", "authors")


def talk(words, count, ago, extra="", **numbers):
    """Posts of four of `words` each, in the hour that began `ago` hours ago."""
    random = np.random.default_rng([count, abs(ago)])
    texts = (" ".join([*random.choice(words.split(), 4, replace=False), extra]) for _ in range(count))
    return [(NOW - ago * HOUR + n, text, numbers) for n, text in enumerate(texts)]


def posts_of(*talks):
    rows = [row for some in talks for row in some]
    columns = {name: np.array([numbers.get(name, 0) for *_, numbers in rows]) for name in NUMBERS}
    return Posts(np.arange(len(rows)), np.array([row[0] for row in rows]), [row[1] for row in rows], **columns)


def themes(*talks):
    return find_themes(posts_of(*talks), Timeline.before(NOW))


def about(theme):
    return next(words for words in (FIRE, PANDA, STRIKE) if set(words.split()) & set(theme.words[:3]))


def test_lda_finds_the_components_that_scikit_learns_does():
    random = np.random.default_rng(0)
    truth = random.dirichlet(np.full(60, 0.08), 4)
    counts = csr_array([random.multinomial(25, mixture @ truth) for mixture in random.dirichlet([0.1] * 4, 300)])
    theirs = LatentDirichletAllocation(4, doc_topic_prior=lda.ALPHA, topic_word_prior=lda.ETA, random_state=0)
    found = lda.fit(counts.astype(float), 4).terms.T
    cosines = unit_rows(csr_array(theirs.fit(counts).components_)) @ unit_rows(csr_array(found)).T
    assert cosines.toarray().max(axis=1).min() > 0.98


def test_a_known_component_keeps_its_place():
    counts = csr_array([[1.0, 1, 0, 0]] * 9 + [[0, 0, 1, 1]] * 9)
    model = lda.fit(counts, 3, known=csr_array([[0.0, 0, 30, 30]]))
    assert (model.mixtures(counts).argmax(axis=1) == 0).tolist() == [False] * 9 + [True] * 9


@pytest.mark.parametrize("feature", ["likes", "comments", "reposts", "followers"])
def test_each_feature_of_attention_and_authority_lifts_a_theme(feature):
    for lifted, other in ((FIRE, PANDA), (PANDA, FIRE)):
        assert about(themes(talk(lifted, 30, 2, **{feature: 50}), talk(other, 40, 2))[0]) == lifted


def test_release_time_lifts_a_theme():
    assert [about(theme) for theme in themes(talk(FIRE, 60, 30), talk(PANDA, 30, 1))] == [PANDA, FIRE]


def test_the_counts_that_are_fitted_are_steered_by_the_formula():
    posts = posts_of(talk(FIRE, 1, 1, likes=1, comments=2, reposts=3, followers=9), talk(FIRE, 2, 1))
    heard = (1 + np.log(1 + 1 + 4 + 9)) * (1 + np.log(10))
    weights = post_weights(posts.influence, np.array([0, 0, 1]))
    assert weights == pytest.approx(np.array([heard, 1, 0.5]) * 3 / (heard + 1.5))
    lift = rise(now=np.array([45.0, 5]), before=np.array([0.0, 80]))
    assert lift == pytest.approx([1.9, 1])
    assert steer(csr_array(np.ones((3, 2))), weights, lift).toarray() == pytest.approx(np.outer(weights, lift))


def test_themes_are_followed_across_windows_and_a_silent_day():
    found = themes(*(talk(words, 40, ago) for words in (FIRE, PANDA) for ago in (50, 44, 3)), talk(STRIKE, 40, 20))
    assert {about(theme): len(theme.posts) for theme in found} == {FIRE: 120, PANDA: 120, STRIKE: 40}
    assert all(sum(theme.series) == len(theme.posts) for theme in found)
    assert {about(theme): theme.life.stage for theme in found}[STRIKE] in ("decline", "disappearance")


def test_a_flagged_candidate_is_followed_for_longer_than_a_theme_that_never_was():
    def parts(rivals):
        found = themes(talk(FIRE, 8, 100), *rivals, talk(STRIKE, 30, 99), talk(FIRE, 30, 2))
        return sum(about(theme) == FIRE for theme in found)

    assert parts([talk(PANDA, 400, 101)]) == 2
    assert parts([]) == 1


def test_a_hashtag_on_every_post_joins_nothing():
    found = themes(*(talk(words, 40, ago, "#news") for words in (FIRE, PANDA, STRIKE) for ago in (9, 2)))
    assert sorted(len(theme.posts) for theme in found) == [80, 80, 80]


def test_words_come_and_go_only_on_evidence():
    fire, _ = themes(talk(FIRE, 40, 20, "accident"), talk(FIRE, 40, 9, "arson"), talk(FIRE, 3, 1), talk(PANDA, 30, 30))
    _, turn, few = fire.chapters
    assert (turn.came, turn.went) == (("arson",), ("accident",))
    assert (few.came, few.went) == ((), ("arson",))


def test_one_accounts_flood_does_not_lead_and_copies_do_not_fill_the_leading_posts():
    flood = [(NOW - HOUR + n, STRIKE, {"authors": 1}) for n in range(300)]
    people = [(time, text, {"authors": 2 + n}) for n, (time, text, _) in enumerate(talk(FIRE, 30, 1))]
    fire, strike = themes(flood, people)
    assert (about(fire), len(strike.posts), len(strike.leading)) == (FIRE, 300, 1)


def test_the_leading_post_is_the_one_that_was_heard():
    posts = posts_of(talk(FIRE, 30, 2), talk(FIRE, 1, 2, likes=500), talk(PANDA, 30, 2))
    assert find_themes(posts, Timeline.before(NOW))[0].leading[0] == 30


def test_later_posts_and_the_order_of_rows_change_nothing():
    posts = posts_of(talk(FIRE, 40, 9), talk(PANDA, 35, 2), talk(STRIKE, 50, -1))
    backward = replace(posts, ids=posts.ids[::-1], times=posts.times[::-1], texts=posts.texts[::-1])
    assert find_themes(backward, Timeline.before(NOW)) == themes(talk(FIRE, 40, 9), talk(PANDA, 35, 2))


@pytest.mark.parametrize("texts", [[], ["fire"], ["https://a.example @ada 42"] * 40, ["the and of"] * 40, ["🔥"] * 40])
def test_posts_that_say_nothing_make_no_theme(texts):
    assert themes([(NOW - 60, text, {}) for text in texts]) == ()


def test_chinese_posts():
    texts = ["马航客机失联，搜救仍在继续", "马航失联客机的家属等待消息", "昆明火车站发生暴力事件", "昆明火车站恢复秩序"]
    found = themes([(NOW - 99 + n, texts[n % 4], {}) for n in range(40)])
    assert [("客机" in theme.words) + 2 * ("昆明" in theme.words) for theme in found] in ([1, 2], [2, 1])


def test_links_handles_and_spellings():
    counts = post_terms(["RT @ada@social.example: Co-pilot &amp; pilot http://t.co/x", "copilot copilot"], "english")
    assert (counts.surfaces, counts.matrix.toarray().tolist()) == (("Co-pilot", "pilot"), [[1, 1], [1, 0]])


@pytest.mark.parametrize("zone", ["UTC", "Asia/Kolkata", "Europe/Berlin"])
@pytest.mark.parametrize("days", [7, 31])
def test_windows_last_six_hours_and_turn_where_they_did_an_hour_ago(zone, days):
    times = np.arange(NOW - 3 * DAY, NOW - HOUR, 60)
    now, earlier = (cut_windows(times, Timeline.before(at, zone, days * DAY)) for at in (NOW, NOW - HOUR + 1))
    assert {window.end - window.start for window in now[1:-1]} == {6 * HOUR}
    assert now[:10] == earlier[:10]


def test_a_theme_links_to_the_topic_that_shares_its_words():
    topics = [["Fire at the zoo"], ["Harbour fire shuts docks", "harbour smoke"]]
    assert closest([FIRE.split(), STRIKE.split(), []], topics, "english") == [1, None, None]
    assert closest([FIRE.split()], [], "english") == [None]


def test_b_cubed():
    assert b_cubed(np.array([0, 0, 1, 1]), np.array([0, 0, 0, -1]))[:2] == pytest.approx([2 / 3, 3 / 4])


@pytest.mark.parametrize("shift", [0, 1])
def test_five_real_events_that_overlap_are_told_apart(shift):
    posts, events = read_posts(shared("data/posts.csv"))
    assert b_cubed(events, tracked(overlapped(posts, events, shift)))[2] >= 0.85


def test_the_co_pilot_is_among_the_top_words_on_27_march_2015():
    posts, _ = read_posts(shared("data/posts.csv"))
    found = find_themes(posts, Timeline.before(datetime(2015, 3, 27, tzinfo=UTC).timestamp()))
    assert "co-pilot" in [word.lower() for theme in found[:2] for word in theme.words]
