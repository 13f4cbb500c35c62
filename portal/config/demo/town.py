"""What the town's papers publish, what its people read and what they post, hour by hour.

Each hour is drawn from a generator seeded by that hour, so any span can be asked for in any number of pieces.
"""

import math
import random
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from typing import Any

from django.utils.text import slugify

from portal.intake.articles import ArticleRecord
from portal.intake.posts import PostRecord

NEWSROOM = tomllib.loads((files(__package__) / "newsroom.toml").read_text("utf-8"))
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
HISTORY = 8 * DAY  # a week, and the day that it is the baseline of
SPACING = 9.5 * HOUR  # between happenings, so that none comes round again within the history
LIFE = 4 * DAY
_LEAD_AGE = 4 * HOUR
_PUSH_DELAY = HOUR / 2
_NEWER = 3  # happenings that follow the lead within its first hours, so that the demo opens on a busy day
_ARRIVALS = {
    "https://www.google.com/": 4,
    "https://www.facebook.com/": 2,
    "https://bsky.app/": 1,
    "": 2,
}
_REMARKS = [
    "",
    "",
    "Just heard:",
    "Can anyone confirm?",
    "Thinking of everyone today.",
    "Big news for the town.",
    "Wow.",
]


@dataclass(frozen=True)
class Happening:
    script: dict[str, Any]
    onset: datetime
    ours: list[ArticleRecord]
    theirs: list[ArticleRecord]

    def hourly(self, total: float, hour: datetime) -> list[float]:
        """How `total` people come in each quarter of an hour, as hourly rates: a quick rise and a slow fade."""
        ages = [max(0, (hour - self.onset) / HOUR + quarter / 4) for quarter in range(4)]
        return [total * (math.exp(-age / 11) - math.exp(-age / 2.5)) / 8.5 for age in ages]


class Town:
    def __init__(self, address: str, opened: datetime) -> None:
        self.address = address  # of the Courier's site, with no final slash
        self.opened = opened
        self._begun: dict[int, Happening] = {}

    def front(self, section: str) -> str:
        return f"{self.address}/{slugify(section)}/"

    def fronts(self) -> list[ArticleRecord]:
        sections = sorted({part["section"] for part in NEWSROOM["happening"] + NEWSROOM["routine"]})
        home = ArticleRecord(url=f"{self.address}/", title=NEWSROOM["name"])
        return [home, *(ArticleRecord(url=self.front(name), title=name) for name in sections)]

    def articles(self, since: datetime, until: datetime) -> list[ArticleRecord]:
        made = [
            article for happening in self._happenings(since, until) for article in happening.ours + happening.theirs
        ]
        days = (since + n * DAY for n in range((until - since).days + 2))
        made += [self._daily(routine, day) for day in days for routine in NEWSROOM["routine"]]
        return [article for article in made if article.published and since <= article.published < until]

    def reading(self, since: datetime, until: datetime) -> list[dict[str, Any]]:
        rows = (row for hour in _hours(since - HOUR, until) for row in self._reading(hour))
        return [row for row in rows if since <= row["time"] < until]

    def posts(self, since: datetime, until: datetime) -> list[PostRecord]:
        return [post for hour in _hours(since, until) for post in self._posts(hour) if since <= post.time < until]

    def _happenings(self, since: datetime, until: datetime) -> Iterator[Happening]:
        lead = self.opened - _LEAD_AGE
        first = max(since - LIFE, self.opened - HISTORY + SPACING + DAY / 2)
        for number in range((first - lead) // SPACING, (until - lead) // SPACING + _NEWER + 1):
            if number not in self._begun:
                script = NEWSROOM["happening"][number % len(NEWSROOM["happening"])]
                crowded = min(max(number, 0), _NEWER)
                onset = lead + crowded * HOUR + (number - crowded) * SPACING
                self._begun[number] = self._happening(script, number, onset)
            yield self._begun[number]

    def _happening(self, script: dict[str, Any], number: int, onset: datetime) -> Happening:
        rng = random.Random(number)

        def report(title: str, source: str, site: str, delay: float) -> ArticleRecord:
            published = onset + delay * HOUR
            return ArticleRecord(
                url=f"{site}/story/{published:%Y%m%d}-{slugify(title)}",
                title=title,
                published=published,
                source=source,
                text=" ".join(rng.sample(script["text"], min(len(script["text"]), 2))),
                section=script["section"],
            )

        ours = [
            report(title, NEWSROOM["name"], self.address, n**1.4 * rng.uniform(0.5, 0.9))
            for n, title in enumerate(script["ours"])
        ]
        rivals = rng.sample(NEWSROOM["rivals"], len(script["theirs"]))
        theirs = [
            report(title, rival, f"https://{slugify(rival)}.example", rng.uniform(-0.5, 1.8))
            for title, rival in zip(script["theirs"], rivals, strict=True)
        ]
        return Happening(script, onset, ours, theirs)

    def _daily(self, routine: dict[str, Any], time: datetime) -> ArticleRecord:
        midnight = time.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        day = f"{midnight:%A} {midnight.day} {midnight:%B}"
        title = routine["title"].format(day=day)
        return ArticleRecord(
            url=f"{self.address}/story/{midnight:%Y%m%d}-{slugify(title)}",
            title=title,
            published=midnight,
            source=NEWSROOM["name"],
            text=routine["text"].format(day=day),
            section=routine["section"],
        )

    def _reading(self, hour: datetime) -> Iterator[dict[str, Any]]:
        rng = random.Random(hour.timestamp())
        dailies = [self._daily(routine, hour) for routine in NEWSROOM["routine"]]
        for routine, daily in zip(NEWSROOM["routine"], dailies, strict=True):
            for time in self._arrivals(hour, [routine["readers"] / 24] * 4, rng):
                yield from self._visit(time, routine["queries"], [daily], dailies, rng)
        for happening in self._happenings(hour, hour + HOUR):
            script = happening.script
            for time in self._arrivals(hour, happening.hourly(script["readers"], hour), rng):
                published = [article for article in happening.ours if article.published and article.published < time]
                yield from self._visit(time, script["queries"], published, dailies, rng)
            for _ in range(script.get("pushed", 0) if hour <= happening.onset + _PUSH_DELAY < hour + HOUR else 0):
                time = happening.onset + _PUSH_DELAY + timedelta(minutes=min(rng.expovariate(1 / 12), 59))
                yield {"time": time, "user": _reader(rng), "url": happening.ours[0].url, "channel": "campaign"}

    def _visit(
        self,
        time: datetime,
        queries: list[str],
        wanted: list[ArticleRecord],
        others: list[ArticleRecord],
        rng: random.Random,
    ) -> Iterator[dict[str, Any]]:
        """One reader comes by search, by the front pages or from elsewhere, reads, and may read on."""
        user = _reader(rng)
        query = rng.choices(queries, [1 / place for place in range(1, len(queries) + 1)])[0]
        if not wanted:
            yield {"time": time, "user": user, "query": query, "results": 0}
            return
        first, way = rng.choices(wanted, range(2, len(wanted) + 2))[0], rng.random()
        pages, referrer = [first.url], ""
        if way > 0.7:
            pages[:0] = [f"{self.address}/", self.front(first.section)][: rng.randint(1, 2)]
        elif way > 0.5:
            referrer = rng.choices(list(_ARRIVALS), list(_ARRIVALS.values()))[0]
        while rng.random() < 0.35:
            pages.append(rng.choice(wanted if len(wanted) > 1 and rng.random() < 0.9 else others).url)
        for step, url in enumerate(pages):
            typed = query if way <= 0.5 and not step else ""
            yield {"time": time, "user": user, "query": typed, "url": url, "referrer": referrer}
            time, referrer = time + timedelta(seconds=rng.uniform(15, 180)), url

    def _posts(self, hour: datetime) -> Iterator[PostRecord]:
        rng = random.Random(-hour.timestamp())
        for happening in self._happenings(hour, hour + HOUR):
            script = happening.script
            lines = script["ours"] + script["theirs"] + script["text"]
            for time in self._arrivals(hour, happening.hourly(20 + script["readers"] / 8, hour), rng):
                author, reach = rng.randrange(900), rng.lognormvariate(1.5, 1.3)
                yield PostRecord(
                    time=time,
                    text=f"{rng.choice(_REMARKS)} {rng.choice(lines)}".strip(),
                    author=f"account{author}",
                    likes=round(reach * 3),
                    reposts=round(reach * rng.random()),
                    comments=round(reach * rng.random() / 2),
                    followers=20 + author**2 // 40,
                )

    def _arrivals(self, hour: datetime, rates: list[float], rng: random.Random) -> Iterator[datetime]:
        """Random moments in an hour, at each quarter's hourly rate. The town's day peaks soon after the demo opens."""
        awake = 1 + 0.6 * math.cos(2 * math.pi * ((hour - self.opened - 2 * HOUR) / DAY))
        for quarter, rate in enumerate(rates):
            start = hour + quarter * HOUR / 4
            for _ in range(int(awake * rate / 4 + rng.random())):
                yield start + timedelta(seconds=rng.randrange(900))


def _reader(rng: random.Random) -> str:
    return f"reader-{rng.randrange(20_000)}"


def _hours(since: datetime, until: datetime) -> Iterator[datetime]:
    hour = since.astimezone(UTC).replace(minute=0, second=0, microsecond=0)
    while hour < until:
        yield hour
        hour += HOUR
