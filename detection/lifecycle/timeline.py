"""The week before a moment, hour by hour: the steps in which stories and themes live."""

from dataclasses import dataclass

import numpy as np

from detection.arrays import HOUR, WEEK, Floats, Ints
from detection.lifecycle.hot import likely_hot
from detection.lifecycle.stages import Change, Stage, changes, stages
from detection.topics.buckets import bucket_edges
from detection.topics.inputs import Options


@dataclass(frozen=True)
class Life:
    stage: Stage
    changes: tuple[Change, ...]
    likely_hot: bool


@dataclass(frozen=True)
class Timeline:
    edges: Floats  # turns of the local clock, between a start and an end that may cut a step short
    step: int = HOUR

    @classmethod
    def before(cls, as_of: float, zone: str = "UTC", span: float = WEEK) -> "Timeline":
        """A longer span than a week, which only an event or an experiment has, goes in quarters of a day."""
        step = HOUR if span <= WEEK else 6 * HOUR
        return cls(bucket_edges(Options(as_of, window=span, bucket=step, zone=zone)), step)

    def __len__(self) -> int:
        return len(self.edges) - 1

    def steps(self, times: Floats) -> Ints:
        """The step of each time; -1 before the start and `len(self)` from the end on."""
        return np.searchsorted(self.edges, times, side="right") - 1

    def lives(self, attention: Floats, audience: Floats | Ints) -> list[Life]:
        """The life of each row of `attention`, none of them empty. The rows are each other's peers."""
        found = stages(attention, audience, elapsed=(self.edges[-1] - self.edges[-2]) / self.step).tolist()
        flags = likely_hot(attention)[:, -1].tolist()
        return [Life(life[-1], changes(life), flag) for life, flag in zip(found, flags, strict=True)]
