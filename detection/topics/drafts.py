"""What a method hands over to be written up as topics."""

from dataclasses import dataclass

from detection.arrays import Floats, Ints
from detection.topics.audience import Audience
from detection.topics.results import Angle, Unmet

MOST_TOPICS, MOST_NEAR_MISSES = 200, 10


@dataclass(frozen=True)
class Draft:
    """A topic or a near miss. Articles are rows of the pass's articles."""

    seed: int
    headline: int  # the article that gives its title
    score: float
    confidence: float
    articles: Ints  # likeliest first
    probabilities: Floats
    signals: dict[str, float]
    missed_because: str = ""
    angles: tuple[Angle, ...] = ()


@dataclass(frozen=True)
class Findings:
    drafts: list[Draft]
    audience: Audience  # one group a draft
    unmet: tuple[Unmet, ...] = ()
