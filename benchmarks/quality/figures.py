"""Redraws Figures 3 to 5 of Chen's paper with `adaptive` beside it, on simulated readers of labelled headlines."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np
from matplotlib import colormaps, rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmarks.quality.data import read, scorer, simulated
from benchmarks.rig.sites import CHECKOUT
from detection.topics.inputs import Activity, Articles, Options
from detection.topics.methods import METHODS
from detection.topics.mine import find_topics
from detection.topics.results import Topic

HEADLINES = (8, 16, 32, 64, 400)  # the most that a story keeps, which sets the number of articles
SEARCHES, SEEDS = 3000, range(2)
THRESHOLDS = np.arange(1, 20) / 20
COMPARED = ("paper", "adaptive")
Marks = dict[tuple[str, int, float], list[bool]]  # by method, size and threshold


@dataclass(frozen=True)
class Moment:
    activity: Activity
    articles: Articles
    stories: list[str]
    options: Options
    alive: set[str]  # the happenings that people read about then

    def mine(self, method: str, probability: float | None = None) -> tuple[Topic, ...]:
        options = replace(self.options, method=method, probability_threshold=probability)
        return find_topics(self.activity, self.articles, options).topics[:10]

    def right(self, topics: tuple[Topic, ...]) -> list[bool]:
        """A topic is right if its seed is on a living happening that no better topic is on."""
        named = [self.stories[topic.seed] for topic in topics]
        return [name in self.alive and name not in named[:n] for n, name in enumerate(named)]


def moments(most: int) -> Iterator[Moment]:
    by_story = defaultdict(list)
    for row in read("stories-headlines.csv"):
        by_story[row["story"]].append(row)
    headlines = [row for rows in by_story.values() for row in rows[:most]]
    for seed in SEEDS:
        world, activity, articles, stories = simulated(headlines, SEARCHES, seed)
        for now in scorer().CHECKPOINTS[1::2]:
            alive = set(scorer().alive(world.stories, "event", now))
            yield Moment(activity, articles, stories, Options(now, seed_threshold=0), alive)


def measure() -> tuple[Marks, Marks]:
    """Whether each of the top ten topics is right, and whether each of their supporting articles is."""
    topics: Marks = defaultdict(list)
    articles: Marks = defaultdict(list)
    for most in HEADLINES:
        sampled = list(moments(most))
        size = round(fmean(len(moment.stories) for moment in sampled) / 100) * 100
        for moment in sampled:
            for method in METHODS:
                found = moment.mine(method, 0 if method == "adaptive" else None)
                for topic, right in zip(found, moment.right(found), strict=True):
                    for bar in (0, *THRESHOLDS[topic.confidence >= THRESHOLDS]):
                        topics[method, size, bar].append(right)
                for bar in THRESHOLDS[1::2] if method in COMPARED else ():
                    # The paper's threshold changes what propagates, so it needs a run for each.
                    for topic in found if method == "adaptive" else moment.mine(method, bar):
                        kept = [one.article for one in topic.articles[1:] if one.probability >= bar]
                        articles[method, size, bar] += [moment.stories[n] == moment.stories[topic.seed] for n in kept]
    return topics, articles


def _sizes(marks: Marks) -> list[int]:
    return sorted({size for _, size, _ in marks})


def by_method(axes: Axes, marks: Marks) -> None:
    for method, marker in zip(METHODS, "osv^", strict=True):
        axes.plot(_sizes(marks), [fmean(marks[method, size, 0]) for size in _sizes(marks)], marker=marker, label=method)
    axes.set(xlabel="Articles", ylabel="Precision of the top ten topics", ylim=(0, 1.03))
    axes.legend(frameon=False)


def by_threshold(panels: list[Axes], marks: Marks, name: str, judged: str) -> None:
    """A line ends where fewer than ten things are left to judge."""
    for axes, method in zip(panels, COMPARED, strict=True):
        for shade, size in zip(np.linspace(0.85, 0, len(HEADLINES)), _sizes(marks), strict=True):
            bars = [bar for bar in (0, *THRESHOLDS) if len(marks.get((method, size, bar), ())) >= 10]
            precisions = [fmean(marks[method, size, bar]) for bar in bars]
            axes.plot(bars, precisions, marker=".", color=colormaps["viridis"](shade), label=f"{size:,} articles")
        axes.set(title=method, xlabel=name, xlim=(0, 1), ylim=(0, 1.03))
    panels[0].set(ylabel=f"Precision of {judged}")
    panels[1].legend(frameon=False, loc="lower right")


def main() -> None:
    topics, articles = measure()
    style = {"svg.fonttype": "none", "svg.hashsalt": "", "axes.spines.top": False, "axes.spines.right": False}
    with rc_context(style | {"font.size": 9}):  # type: ignore[arg-type]
        figures = {number: Figure(figsize=(8, 3), layout="constrained") for number in (3, 4, 5)}
        by_method(figures[3].subplots(), topics)
        by_threshold(figures[4].subplots(1, 2), topics, "Seed threshold", "the top ten topics")
        by_threshold(figures[5].subplots(1, 2), articles, "Probability threshold", "supporting articles")
        for number, figure in figures.items():
            figure.savefig(CHECKOUT / f"docs/img/figure-{number}.svg", metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    main()
