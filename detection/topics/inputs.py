"""What a mining pass is given. Times are seconds since the epoch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from detection.arrays import DAY, HOUR, Flags, Floats, Ints

NONE = -1


@dataclass(frozen=True)
class Articles:
    """Columns of equal length, one row an article. Results name articles by `ids`."""

    ids: Ints
    titles: Sequence[str]  # empty while only the address is known
    leads: Sequence[str]  # the keywords and the start of the text; may be empty
    published: Floats
    date_known: Flags  # false where `published` is only the first click or the import
    sources: Ints  # NONE if unknown
    readable: Flags  # false for a monitored rival's articles, which count in stories only
    embeddings: NDArray[np.float32] | None = None  # a row of zeros where an article has none

    def where(self, wanted: Flags) -> "Articles":
        """The wanted articles in order of id, so that the order in which they came changes no result."""
        rows = np.flatnonzero(wanted)
        return self.take(rows[np.argsort(self.ids[rows])])

    def by_date(self) -> "Articles":
        """In an order that their content decides, so that ties fall the same way whichever was imported first."""
        keys = list(zip(self.published.tolist(), self.titles, self.leads, strict=True))
        return self.take(np.array(sorted(range(len(keys)), key=keys.__getitem__), np.int64))

    def take(self, rows: Ints) -> "Articles":
        return Articles(
            self.ids[rows],
            [self.titles[row] for row in rows.tolist()],
            [self.leads[row] for row in rows.tolist()],
            self.published[rows],
            self.date_known[rows],
            self.sources[rows],
            self.readable[rows],
            None if self.embeddings is None else self.embeddings[rows],
        )


@dataclass(frozen=True)
class Activity:
    """Columns of equal length, one row a search or a click, in any order.

    A row with an article is a click, after its query if it has one. A row without is a search, which may or may not
    have been followed by click rows.
    """

    times: Floats
    readers: Ints  # opaque keys
    networks: Ints  # opaque keys; 0 where no address was known
    articles: Ints  # an id in `Articles.ids`, or NONE
    queries: Ints  # an index into `spellings`, or NONE
    results: Ints  # how many results a search found; NONE if unknown
    spellings: Sequence[str]  # queries as typed
    thinning: int = 1  # before the window, the rows are those of one reader in so many


@dataclass(frozen=True)
class Options:
    """A pass covers [as_of − window, as_of), in buckets that align to the clock of `zone`."""

    as_of: float
    method: str = "adaptive"
    window: float = DAY
    bucket: float = HOUR
    zone: str = "UTC"
    seed_threshold: float | None = None  # None takes the method's own default
    probability_threshold: float | None = None
    language: str = "english"
    episodes: bool = False  # the input is one event, to be told apart into its episodes
    joined: tuple[tuple[int, ...], ...] = ()  # the article ids of each merge by an editor: they are one topic
    parted: tuple[tuple[int, ...], ...] = ()  # and of each split: they are a topic of their own
