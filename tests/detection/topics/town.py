"""A small site to mine: a fire and a strike today, a crossword every day, and some other news."""

import random
from dataclasses import dataclass, field

from benchmarks.columns import activity_of, articles_of
from detection.arrays import DAY, HOUR, WEEK
from detection.topics.inputs import NONE, Options
from detection.topics.mine import find_topics

NOW = 2900 * WEEK + 12 * HOUR
FIRE = [
    "Harbour fire closes the north docks",
    "Crews contain harbour fire at north docks",
    "North docks stay shut after harbour fire",
    "Harbour fire: what we know so far",
]
STRIKE = ["Tram drivers strike over pay", "Tram strike halts morning service", "Talks fail in tram drivers' strike"]
OTHERS = [
    "Zoo welcomes twin otters",
    "Library reopens its reading room",
    "Chess club marks a century",
    "Bakery wins regional prize",
    "Marathon route changes again",
    "Observatory spots a comet",
]
DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


@dataclass
class Town:
    titles: list = field(default_factory=list)
    published: list = field(default_factory=list)
    actions: list = field(default_factory=list)
    rng: random.Random = field(default_factory=lambda: random.Random(0))

    def publish(self, titles, ago):
        first = len(self.titles)
        self.titles += titles
        self.published += [NOW - ago + n for n in range(len(titles))]
        return list(range(first, len(self.titles)))

    def read(self, articles, readers, queries=("",), ago=6 * HOUR, lasting=None):
        """New readers each open one of `articles`, or only search if there are none."""
        for _ in range(readers):
            time, article = NOW - ago + self.rng.uniform(9, lasting or ago), self.rng.choice(articles or [NONE])
            self.actions.append((time, f"r{len(self.actions)}", self.rng.choice(queries), article))

    def columns(self):
        return activity_of(self.actions), articles_of(self.titles, self.published)

    def mine(self, as_of=NOW, **options):
        return find_topics(*self.columns(), Options(as_of, **options))


def usual_town(seed=0):
    town = Town(rng=random.Random(seed))
    town.fire, town.strike = town.publish(FIRE, 7 * HOUR), town.publish(STRIKE, 7 * HOUR)
    town.others = town.publish(OTHERS, 20 * HOUR)
    town.read(town.fire[:3], 60, ["harbour fire", "Harbour  Fire", "docks fire", "harbour fire", ""])
    town.read(town.strike, 25, ["tram strike", "tram drivers"])
    town.read(town.others, 6)
    for day in range(9):
        ago = day * DAY + 11 * HOUR
        town.read(town.publish([f"Daily crossword for {DAYS[day % 7]}"], ago), 80, ["crossword", ""], ago, 10 * HOUR)
    return town


def members(topic):
    return sorted(support.article for support in topic.articles)
