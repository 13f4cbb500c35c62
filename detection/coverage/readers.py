"""How many people read each story, counted as a topic's readers are."""

from collections.abc import Sequence

import numpy as np

from detection.arrays import Ints
from detection.topics.audience import Audience
from detection.topics.inputs import NONE, Activity, Options
from detection.topics.log import read_log
from detection.topics.scripts import cap_networks, robots_rows


def story_readers(activity: Activity, stories: Sequence[Sequence[int]], as_of: float, window: float) -> Ints:
    """Distinct readers in the window for each list of article ids, without robots or one network's crowd."""
    ids = np.array([article for story in stories for article in story], np.int64)
    story_of = np.array([*(number for number, story in enumerate(stories) for _ in story), NONE])
    log = read_log(activity, ids, Options(as_of, window=window)).since(as_of - window)
    log = log.take(~robots_rows(log, as_of))
    return cap_networks(Audience.of(log, story_of[log.articles], len(stories)), as_of, window)[0].readers()
