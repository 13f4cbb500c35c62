"""What a mining pass finds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Support:
    """An article of a topic."""

    article: int
    probability: float
    readers: int
    reprint_of: int | None = None


@dataclass(frozen=True)
class Query:
    """A query in its commonest spelling."""

    query: str
    readers: int


@dataclass(frozen=True)
class Signal:
    """One reason for a topic's score. `detection.topics.signals` says what each name means."""

    name: str
    value: float


@dataclass(frozen=True)
class Angle:
    """One side of a large story."""

    title: str
    articles: tuple[int, ...]
    readers: int


@dataclass(frozen=True)
class Topic:
    title: str  # a headline; a query or empty where its articles have none
    seed: int
    score: float  # ranks topics
    confidence: float  # from 0 to 1; what the seed threshold cuts
    readers: int
    articles: tuple[Support, ...]  # likeliest first, the seed among them
    queries: tuple[Query, ...]
    signals: tuple[Signal, ...]
    series: tuple[int, ...]  # readers in each bucket of the window
    history: tuple[int, ...]  # readers in each step of `Detection.history_edges`
    phrases: tuple[str, ...] = ()
    angles: tuple[Angle, ...] = ()
    missed_because: str = ""  # on a near miss, a key of `detection.topics.signals.MISSES`


@dataclass(frozen=True)
class Unmet:
    """Searches about one thing that found or satisfied nothing."""

    readers: int
    queries: tuple[Query, ...]
    series: tuple[int, ...]
    nearest: tuple[int, ...] = ()  # the articles that come closest


@dataclass(frozen=True)
class Detection:
    """Every list is best first."""

    topics: tuple[Topic, ...]
    near_misses: tuple[Topic, ...]
    unmet: tuple[Unmet, ...]
    readers: int  # of the whole site or event, in the window
    edges: tuple[float, ...]  # of the window's buckets: one more than a series has values
    series: tuple[int, ...]  # all readers in each bucket
    history_edges: tuple[float, ...]  # whole steps, usually hours, from before the window up to the as-of time
    history: tuple[int, ...]  # all readers in each of those steps
