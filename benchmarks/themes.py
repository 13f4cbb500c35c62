"""Theme tracking and MF-LDA on real posts about five events, against plain LDA. `event` is read only to score."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array
from sklearn.decomposition import LatentDirichletAllocation

from benchmarks import DATA
from detection.arrays import DAY, HOUR, Flags, Floats, Ints
from detection.lifecycle.timeline import Timeline
from detection.sparse import row_numbers, tally, with_values
from detection.themes import lda
from detection.themes.find import find_themes
from detection.themes.posts import Posts, post_terms, post_weights, rise
from detection.themes.tracking import cut_windows
from detection.themes.window import steer

START = 20_000.0 * DAY
SHIFTS = 8  # ways of overlapping the events, after the one where all start together
COMPONENTS, TOP = 20, 5
_SCORES = "precision {:.3f}  recall {:.3f}  F {:.3f}"


def read_posts(path: Path) -> tuple[Posts, Ints]:
    """The posts, and the number of each one's event."""
    rows = pl.read_csv(path)
    times = rows["time"].str.to_datetime("%Y-%m-%dT%H:%M:%SZ").dt.epoch("s").to_numpy().astype(float)
    likes, comments, reposts, followers = (
        rows[name].to_numpy() for name in ("likes", "comments", "reposts", "followers")
    )
    authors, events = (rows[name].rank("dense").to_numpy().astype(int) for name in ("author", "event"))
    return Posts(
        np.arange(len(rows)), times, rows["text"].to_list(), likes, comments, reposts, followers, authors
    ), events - 1


def read_untimed(path: Path) -> tuple[Posts, Ints]:
    """Short texts with a `story` and nothing else, dealt at random over two days."""
    rows = pl.read_csv(path)
    times = START + np.random.default_rng(0).uniform(0, 2 * DAY, len(rows))
    posts = Posts(np.arange(len(rows)), times, rows["title"].to_list(), *np.zeros((5, len(rows)), int))
    return posts, rows["story"].rank("dense").to_numpy().astype(int) - 1


def overlapped(posts: Posts, events: Ints, seed: int = 0) -> Posts:
    """The events moved to start within one day: all at once for seed 0, else at random."""
    count = events.max() + 1
    delays = np.random.default_rng(seed).uniform(0, 20 * HOUR, count) * bool(seed)
    starts = np.array([posts.times[events == event].min() for event in range(count)])
    return replace(posts, times=posts.times + (START + delays - starts)[events])


def b_cubed(truth: Ints, found: Ints) -> tuple[float, float, float]:
    """Precision, recall and F. A post in no theme (-1) is a theme of its own."""
    found = np.where(found < 0, found.max() + 1 + np.arange(len(found)), found)
    shared = tally(truth, found, (truth.max() + 1, found.max() + 1))[truth, found]
    precision, recall = (float(np.mean(shared / np.bincount(labels)[labels])) for labels in (found, truth))
    return precision, recall, 2 * precision * recall / (precision + recall)


def tracked(posts: Posts) -> Ints:
    """Each post's theme, as a run after the last post finds it."""
    labels = np.full(len(posts.ids), -1)
    for number, theme in enumerate(find_themes(posts, Timeline.before(posts.times.max() + 1))):
        labels[list(theme.posts)] = number
    return labels


def compare_models(posts: Posts, seed: int) -> Floats:
    """Rows for plain LDA and MF-LDA, fitted in each window on four posts in five and scored on the fifth.

    The columns are perplexity, perplexity with each post weighted by its engagement, and the share of engagement in
    the `TOP` heaviest components. Half of a held-out post's terms give its mixture, and the other half are predicted.
    """
    random = np.random.default_rng(seed)
    timeline = Timeline.before(posts.times.max() + 1)
    posts = posts.between(timeline.edges[0], timeline.edges[-1])
    terms = post_terms(posts.texts, "english").matrix
    sums, before = np.zeros((2, 6)), np.zeros(terms.shape[1])
    for window in cut_windows(posts.times, timeline):
        rows = random.permutation(np.arange(window.rows.start, window.rows.stop))
        held, fitted = np.split(rows, [len(rows) // 5])
        now, ages = terms[fitted].sum(axis=0), (window.end - posts.times[fitted]) / (window.end - window.start)
        steered = steer(terms[fitted], post_weights(posts.influence[fitted], ages), rise(now, before))
        known, before = now > 0, now
        unseen = terms[held][:, known]
        given = random.random(unseen.nnz) < 0.5
        for row, counts in enumerate((terms[fitted], steered)):
            model = lda.fit(counts[:, known], COMPONENTS, seed=seed)
            sums[row] += _scores(model, unseen, given, posts.engagement[held])
    return np.c_[np.exp(-sums[:, 0] / sums[:, 1]), np.exp(-sums[:, 2] / sums[:, 3]), sums[:, 4] / sums[:, 5]]


def _scores(model: lda.Model, posts: csr_array, given: Flags, engagement: Floats) -> list[float]:
    """Three fractions, each as its numerator and denominator."""
    asked = with_values(posts, posts.data * ~given)
    words = (model.terms + lda.ETA) / (model.terms + lda.ETA).sum(axis=0)
    mixtures = model.mixtures(with_values(posts, posts.data * given))
    logs = np.log((mixtures[row_numbers(asked)] * words[asked.indices]).sum(axis=1))
    weights = engagement[row_numbers(asked)]
    covered = np.isin(model.mixtures(posts).argmax(axis=1), np.argsort(-model.terms.sum(axis=0))[:TOP])
    return [logs.sum(), len(logs), logs @ weights, weights.sum(), engagement[covered].sum(), engagement.sum()]


def main() -> None:
    posts, events = read_posts(DATA / "posts.csv")
    together = overlapped(posts, events)
    print("Tracking, B-cubed against the event")
    print("  all start together  ", _SCORES.format(*b_cubed(events, tracked(together))))
    scores = [b_cubed(events, tracked(overlapped(posts, events, seed)))[2] for seed in range(1, SHIFTS + 1)]
    print(f"  {SHIFTS} random shifts      F mean {np.mean(scores):.3f}, least {min(scores):.3f}")
    plain = LatentDirichletAllocation(events.max() + 1, random_state=0)
    labels = plain.fit_transform(post_terms(posts.texts, "english").matrix).argmax(axis=1)
    print(f"  scikit-learn's LDA, told the number of events   F {b_cubed(events, labels)[2]:.3f}")
    for name in ("stories-posts.csv", "stories-headlines.csv"):
        others, stories = read_untimed(DATA / name)
        print(f"  {name}, {stories.max() + 1} stories ", _SCORES.format(*b_cubed(stories, tracked(others))))

    print(f"Held-out posts, {COMPONENTS} components a window, mean and deviation of 10 splits")
    found = np.array([compare_models(together, seed) for seed in range(10)])
    for name, mean, spread in zip(("plain LDA", "MF-LDA"), found.mean(axis=0), found.std(axis=0), strict=True):
        print(
            f"  {name:10} perplexity {mean[0]:.0f} ± {spread[0]:.0f}  by engagement {mean[1]:.0f} ± {spread[1]:.0f}"
            f"  engagement in the top {TOP} {mean[2]:.1%} ± {spread[2]:.1%}"
        )

    print("The top themes as of 2015-03-27 00:00 UTC")
    for theme in find_themes(posts, Timeline.before(datetime(2015, 3, 27, tzinfo=UTC).timestamp()))[:3]:
        print(f"  {len(theme.posts):4} posts  {', '.join(theme.words)}")


if __name__ == "__main__":
    main()
