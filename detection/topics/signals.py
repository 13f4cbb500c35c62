"""What each reason for a topic's place means to an editor. Light to import."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Meaning:
    label: str
    meaning: str
    kind: Literal["share", "count", "ratio"]  # a share runs from 0 to 1


SIGNALS = {
    "readers": Meaning("Readers", "Different people who read or searched for it in the window.", "count"),
    "usual": Meaning("Usual readers", "How many it would have had if this were an ordinary day for it.", "count"),
    "lift": Meaning("Lift", "Its readers as a multiple of the usual number.", "ratio"),
    "surprise": Meaning("Surprise", "How sure it is that the rise is more than its ordinary ups and downs.", "share"),
    "momentum": Meaning(
        "Momentum", "Its share of the audience lately, as a multiple of its share over the whole window.", "ratio"
    ),
    "searched": Meaning("Searched for", "The share of its readers who came looking for it.", "share"),
    "cohesion": Meaning("Cohesion", "How surely its articles belong to one story.", "share"),
    "burst": Meaning("Burst", "How tightly the seed's clicks bunch in time.", "share"),
    "concern": Meaning("Concern", "The seed's clicks, between the least and the most clicked article.", "share"),
    "degree": Meaning("Query variety", "How many different queries led to the seed, against other articles.", "share"),
    "similarity": Meaning("Query similarity", "How alike the queries that led to the seed are.", "share"),
}

MISSES = {
    "few_readers": "Too few different people have read it so far.",
    "one_network": "Nearly all of its readers share one network, as a script's would.",
    "usual": "It is being read about as much as it usually is.",
    "fading": "It is being read less than it was.",
    "below_threshold": "It is rising, but not surely enough to pass the seed threshold.",
    "low_score": "Its seed score is under the seed threshold.",
}
