"""Stories, coverage, themes and paths at the size of the shared files, against ten times that."""

import re
import time
from collections import Counter
from collections.abc import Iterator

import numpy as np
import polars as pl

from benchmarks import DATA
from benchmarks.harness import Bench, Row
from benchmarks.rig.servers import Missing
from benchmarks.themes import START, overlapped, read_posts
from detection.arrays import DAY
from portal.mining.models import Run
from portal.mining.plans import plan
from portal.mining.runs import execute

CLICKS = 70_000
COPIES, MOST_GROWTH = 10, 12
READS = {"stories": "articles", "coverage": "clicks", "themes": "posts", "paths": "clicks"}
_WORD = re.compile(r"[^\W\d_]+")


def measure(bench: Bench) -> Iterator[Row]:
    if not DATA.exists():
        raise Missing("needs ../shared/data")
    seconds = []
    for copies in (range(1), range(1, COPIES)):
        made = [_tables(copy, bench.end.timestamp()) for copy in copies]
        for name in ("articles", "clicks", "posts"):
            path = bench.folder / f"analyses-{name}.csv"
            pl.concat(tables[name] for tables in made).write_csv(path)
            bench.site.run(f"import_{name}", path)
        seconds.append({name: min(_run(name, bench) for _ in range(2)) for name in READS})
    small, large = seconds
    for name, table in READS.items():
        work = f"A run of {name} on {COPIES * len(made[0][table]):,} {table}"
        yield Row(work, "The same on a tenth", large[name], small[name], 1 / MOST_GROWTH, note="CPU time of the worker")


def _run(analysis: str, bench: Bench) -> float:
    started = time.process_time()
    run = execute(plan(analysis, bench.end))
    assert run
    assert run.status == Run.Status.DONE, run.error
    return time.process_time() - started


def _tables(copy: int, end: float) -> dict[str, pl.DataFrame]:
    """A day of real headlines with skewed clicks on them, and a week of real posts."""
    random = np.random.default_rng(copy)
    headlines = pl.read_csv(DATA / "stories-headlines.csv")
    published = end - random.uniform(60, DAY, len(headlines))
    articles = headlines.select(
        "source",
        url=pl.format(f"https://news.example/{copy}/{{}}", pl.int_range(pl.len())),
        title=_reworded(headlines["title"].to_list(), copy),
        published=published.astype(int),
    )
    read = random.zipf(1.2, CLICKS) % len(articles)
    clicks = {
        "time": random.uniform(published[read], end).astype(int),
        "user": random.integers(0, CLICKS // 4, CLICKS) + copy * CLICKS,
        "url": articles["url"].gather(read),
    }
    posts = overlapped(*read_posts(DATA / "posts.csv"), seed=copy)
    columns = {name: getattr(posts, name) for name in ("likes", "comments", "reposts", "followers")}
    columns |= {"time": (posts.times - START + end - 7 * DAY).astype(int), "text": _reworded(list(posts.texts), copy)}
    return {"articles": articles, "clicks": pl.DataFrame(clicks), "posts": pl.DataFrame(columns)}


def _reworded(texts: list[str], copy: int) -> pl.Series:
    """Each copy has its own capitalised words, but for the commonest, so it adds stories and does not repeat them."""
    plain = {word for word, _ in Counter(_WORD.findall(" ".join(texts))).most_common(200) if word.islower()}

    def own(word: re.Match[str]) -> str:
        return word[0] if word[0].islower() or word[0].lower() in plain else "BCDFGHJKLM"[copy] + word[0]

    return pl.Series([_WORD.sub(own, text) for text in texts])
