"""A made-up news site's archive, and a week of its traffic, as skewed as real ones are. One size, one set of data."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import numpy as np
import polars as pl

from detection.arrays import DAY, HOUR, Floats, Ints

WEEK = 7 * DAY
HOST = "news.example"
_VOCABULARY = 60_000
_COMMONEST = "the of to and in a for on that is with as at by from was said has will after over new its not be are"
_SECTIONS = ["World", "Politics", "Business", "Sport", "Culture", "Science", "Health", "City"]


@dataclass(frozen=True)
class Size:
    articles: int
    clicks: int

    def tenth(self) -> "Size":
        return Size(self.articles // 10, self.clicks // 10)


SIZES = {"quick": Size(20_000, 200_000), "full": Size(1_000_000, 10_000_000)}


class News:
    """Tables in the columns that the import commands read. The week ends at `end`.

    Words follow Zipf's law. Articles come in stories, which share three rare words and a day. One story in twenty is
    of this week, and those get 85% of the clicks, shared out by a power law and fading over some hours.
    """

    def __init__(self, size: Size, end: datetime) -> None:
        self.size, self.end = size, end.timestamp()
        rng, stories = np.random.default_rng(0), max(size.articles // 4, 20)
        self._story = (stories * rng.random(size.articles) ** 1.5).astype(np.int64)
        self._names = rng.integers(2_000, _VOCABULARY, (stories, 3))[self._story]
        age = np.where(np.arange(stories) % 20, WEEK + 1000 * DAY * rng.random(stories), WEEK * rng.random(stories))
        self._published = self.end - np.maximum(age[self._story] - rng.exponential(4 * HOUR, size.articles), 600)
        self._appeal = (rng.pareto(1.3, stories) + 0.1)[self._story] * rng.lognormal(0, 1, size.articles)

    @cached_property
    def vocabulary(self) -> pl.Series:
        """Commonest first."""
        syllables = np.array([first + second for first in "bcdfghklmnprstvz" for second in "aeiou"])
        codes = np.random.default_rng(1).choice(len(syllables) ** 3, _VOCABULARY, replace=False)
        made = ["".join(parts) + "nrtk"[code % 4] for code, parts in zip(codes, syllables[_digits(codes)], strict=True)]
        return pl.Series([*_COMMONEST.split(), *made][:_VOCABULARY])

    def articles(self) -> pl.DataFrame:
        rng, count = np.random.default_rng(2), self.size.articles
        every = np.arange(count)
        titles = np.column_stack([self._names[:, :2], _zipf(rng, count, 5), self._names[:, 2]])
        texts = [
            self._spell(rng.permuted(np.column_stack([names, names, _zipf(rng, len(names), 54)]), axis=1))
            for names in np.array_split(self._names, count // 50_000 + 1)
        ]
        return pl.DataFrame(
            {
                "url": _urls(every),
                "title": self._spell(titles),
                "published": _times(self._published),
                "source": "Paper " + pl.Series(rng.zipf(1.6, count) % 30).cast(pl.String),
                "section": pl.Series(_SECTIONS).gather(self._story % len(_SECTIONS)),
                "keywords": self._spell(self._names, ", "),
                "text": pl.concat(texts) + ".",
            }
        )

    def clicks(self) -> pl.DataFrame:
        """In order of time. Three in five follow a search, and a reader makes some three in a visit."""
        rng, count = np.random.default_rng(3), self.size.clicks
        articles, times = self._attention(rng, count)
        order = np.argsort(times)
        articles, times = articles[order], times[order]
        _, half_hour, crowd = np.unique(times // 1800, return_inverse=True, return_counts=True)
        visit = half_hour * 7_919_111 + rng.integers(0, crowd[half_hour] // 3 + 1)
        queries = self._queries(rng, articles).scatter(np.flatnonzero(rng.random(count) > 0.6), None)
        readers = "u" + pl.Series(visit % (count // 6 + 1)).cast(pl.String)
        return pl.DataFrame({"time": _times(times), "user": readers, "query": queries, "url": _urls(articles)})

    def posts(self) -> pl.DataFrame:
        """One for each hundred clicks."""
        rng, count = np.random.default_rng(4), self.size.clicks // 100
        articles, times = self._attention(rng, count)
        text = self._spell(rng.permuted(np.column_stack([self._names[articles], _zipf(rng, count, 14)]), axis=1))
        likes = np.minimum(rng.zipf(1.8, count) - 1, 10**6)
        return pl.DataFrame({"time": _times(times), "text": text, "likes": likes, "reposts": likes // 4}).sort("time")

    def queries(self, count: int) -> list[str]:
        """What readers type: mostly names in the news, and in one search of three a common word too."""
        rng = np.random.default_rng(5)
        named = self._queries(rng, self._attention(rng, count)[0])
        common = self._spell(_zipf(rng, count, 1))
        return [f"{name} {common[n]}" if n % 3 == 0 else name for n, name in enumerate(named)]

    def _attention(self, rng: np.random.Generator, count: int) -> tuple[Ints, Floats]:
        """Which articles are read, and when."""
        fresh = self._published > self.end - WEEK
        share = self._appeal * np.where(fresh, 0.85 / self._appeal[fresh].sum(), 0.15 / self._appeal[~fresh].sum())
        articles = rng.choice(len(share), count, p=share / share.sum())
        start = np.maximum(self._published[articles], self.end - WEEK)
        delay = np.where(fresh[articles], rng.lognormal(np.log(3 * HOUR), 1.3, count), WEEK * rng.random(count))
        return articles, start + delay % (self.end - start)

    def _queries(self, rng: np.random.Generator, articles: Ints) -> pl.Series:
        """One or two of each article's names, and one time in ten a word that few others add."""
        names, count = self._names[articles], len(articles)
        first = self.vocabulary.gather(names[:, 0])
        second = np.where(rng.random(count) < 0.75, names[:, 1], names[:, 2])
        second = np.where(rng.random(count) < 0.1, _zipf(rng, count, 1)[:, 0], second)
        return first.zip_with(pl.Series(rng.random(count) < 0.3), first + " " + self.vocabulary.gather(second))

    def _spell(self, words: Ints, between: str = " ") -> pl.Series:
        return self.vocabulary.gather(words.ravel()).reshape(words.shape).arr.join(between)


def _digits(codes: Ints) -> Ints:
    return np.column_stack([codes // 6400, codes // 80 % 80, codes % 80])


def _zipf(rng: np.random.Generator, rows: int, columns: int) -> Ints:
    return (_VOCABULARY ** rng.random((rows, columns))).astype(np.int64) - 1


def _urls(articles: Ints) -> pl.Series:
    return f"https://{HOST}/story/" + pl.Series(articles).cast(pl.String)


def _times(seconds: Floats) -> pl.Series:
    return pl.from_epoch(pl.Series(seconds.astype(np.int64)), "s").dt.to_string("%Y-%m-%dT%H:%M:%SZ")
