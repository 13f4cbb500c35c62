"""The shared data as mining's columns, and the scorer that comes with it."""

import sys
from datetime import datetime
from importlib import import_module
from typing import Any

from benchmarks import DATA, SHARED
from benchmarks.columns import activity_of, articles_of
from benchmarks.rig.servers import Missing
from detection.topics.inputs import NONE, Activity, Articles

EVAL = SHARED / "eval"


def scorer() -> Any:
    if not EVAL.exists():
        raise Missing("needs ../shared, which is not part of the project")
    if str(EVAL) not in sys.path:
        sys.path.append(str(EVAL))
    return import_module("score")


def read(name: str) -> list[dict[str, str]]:
    return scorer().read(DATA / name)


def caixin() -> tuple[Activity, Articles]:
    """Its articles have no dates, so each is dated by its first click, as an import dates it."""
    clicks, titles = read("caixin-clicks.csv"), {row["url"]: row["title"] for row in read("caixin-articles.csv")}
    first: dict[str, float] = {}
    for row in sorted(clicks, key=lambda row: float(row["time"])):
        first.setdefault(row["url"], float(row["time"]))
    ids = {url: n for n, url in enumerate(first)}
    activity = activity_of([(float(row["time"]), row["user"], "", ids[row["url"]]) for row in clicks])
    return activity, articles_of([titles.get(url, "") for url in first], list(first.values()), dated=False)


def march(day: int) -> float:
    """The start of a day of the Caixin log."""
    return datetime.fromisoformat(f"2014-03-{day:02}T00:00+08:00").timestamp()


def simulated(headlines: list[dict[str, str]], searches: int, seed: int) -> tuple[Any, Activity, Articles, list[str]]:
    """The scorer's simulated readers: its world, their columns, and each article's true story."""
    world = scorer().simulate([(row["title"], row["story"]) for row in headlines], searches, seed)
    published = sorted((*article, story.name) for story in world.stories for article in story.articles)
    times, urls, titles, stories = zip(*published, strict=True)
    ids = {url: n for n, url in enumerate(urls)} | {"": NONE}
    activity = activity_of([(time, reader, query, ids[url]) for time, reader, query, url in world.rows])
    return world, activity, articles_of(titles, times), list(stories)
