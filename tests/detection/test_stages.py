from itertools import groupby

import numpy as np
import pytest

from detection.lifecycle.stages import stages

HOURS = np.arange(144)
RHYTHM = 0.08 + np.maximum(0, np.sin((HOURS % 24 - 6) / 18 * np.pi))
ONE_WAVE = 4 * np.clip((HOURS - 31) / 6, 0, 1) ** 2 * np.exp(-np.maximum(HOURS - 42, 0) / 8)


def on_a_site(shape, scale, seed=0):
    random = np.random.default_rng(seed)
    attention = random.poisson(scale * shape * RHYTHM)
    return attention, attention + random.poisson(20 * scale * RHYTHM)


def course(found):
    return [stage for stage, _ in groupby(found) if stage]


@pytest.mark.parametrize("scale", [30, 1000, 1e7])
def test_one_wave_passes_through_each_stage_once(scale):
    assert course(stages(*on_a_site(ONE_WAVE, scale))) == ["birth", "growth", "maturity", "decline", "disappearance"]


@pytest.mark.parametrize("scale", [20, 1000, 1e7])
def test_a_quiet_night_is_no_decline(scale):
    attention, audience = on_a_site(1, scale)
    assert set(stages(attention, audience)[30:]) == {"maturity"}
    assert "decline" in stages(attention)[30:]


def test_losing_readers_more_slowly_than_the_site_is_no_growth():
    attention = [0] * 12 + [2, 6, 14, 22, 29, 27, 22, 17, 13, 10, 8, 6, 5, 4, 4]
    audience = [1000] * 17 + [800, 550, 350, 220, 140, 100, 70, 50, 40, 40]
    found = stages(attention, audience)
    assert (found[16], set(found[-5:])) == ("growth", {"maturity"})


def test_gaining_readers_more_slowly_than_the_site_is_no_decline():
    attention = [0] * 12 + [4, 10, 14, 16, 18, 19, 20, 22, 24, 25, 26, 27]
    audience = [300] * 12 + [40, 40, 45, 50, 70, 120, 250, 400, 550, 700, 900, 1200]
    assert set(stages(attention, audience)[-4:]) == {"maturity"}


def test_a_busy_site_does_not_hurry_a_young_topic_to_maturity():
    assert "maturity" not in stages([0] * 24 + [5, 10, 12], [20] * 24 + [90] * 3)


def test_a_few_readers_an_hour_do_not_flicker():
    changes = [len(course(stages(*on_a_site(1, 2, seed))[30:])) - 1 for seed in range(20)]
    assert np.mean(changes) < 2


def test_a_topic_comes_back():
    lived = course(stages(*on_a_site(ONE_WAVE + 3 * np.exp(-(((HOURS - 110) / 5) ** 2)), 100)))
    assert lived[4:6] == ["disappearance", "growth"]


def test_a_small_story_that_is_taken_up_again_is_no_longer_gone():
    assert course(stages([2, 1] + [0] * 60 + [1, 2, 0]))[-2:] == ["disappearance", "birth"]


def test_a_stray_reader_is_no_comeback():
    assert stages([50, 200, 100, 20] + [0] * 40 + [1, 0, 1])[-1] == "disappearance"


def test_only_the_past_counts():
    attention, audience = on_a_site(ONE_WAVE, 5)
    whole = stages(attention, audience)
    assert all(stages(attention[: end + 1], audience[: end + 1])[-1] == whole[end] for end in range(0, 144, 5))


def test_a_topic_that_is_the_whole_site_still_ends():
    attention = [10, 80, 400, 500, 300, 100, 20] + [0] * 50
    assert course(stages(attention, attention))[-2:] == ["decline", "disappearance"]


def test_an_unfinished_step_changes_nothing():
    attention = [10, 40, 160, 640, 700, 7]
    assert stages(attention, elapsed=0.01)[-1] == "growth"
    assert stages(attention)[-1] != "growth"


def test_rows_are_staged_as_each_would_be_alone():
    wave, audience = on_a_site(ONE_WAVE, 30)
    rows = np.array([wave, np.zeros(144), audience // 4])
    assert stages(rows, audience).tolist() == [stages(row, audience).tolist() for row in rows]
    assert set(stages(rows, audience)[1]) == {None}
    assert stages([]).size == 0
