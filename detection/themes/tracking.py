"""Hot topic tracking (Du et al. 2020; the formulas are ours): themes followed from window to window."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from detection.arrays import HOUR, Flags, Floats, Ints
from detection.lifecycle.hot import likely_hot
from detection.lifecycle.timeline import Timeline
from detection.sparse import scale_rows, sum_by, tally
from detection.themes.posts import post_weights, rise
from detection.themes.window import components, link, steer

WINDOW = 6  # hours
FULL_WINDOW = 30  # posts; a window with fewer runs on
MEMORY = 12 * HOUR  # the half-life of what a theme has said
MOST_FOLLOWED = 150


@dataclass(frozen=True)
class Window:
    start: float
    end: float
    rows: slice  # of the posts


def cut_windows(times: Floats, timeline: Timeline, hours: int = WINDOW) -> list[Window]:
    """Windows over sorted `times`. They turn at fixed hours, so that one pass and the next agree on the past."""
    inner = timeline.edges[1:-1]
    turns = [*inner[inner // timeline.step % max(hours * HOUR // timeline.step, 1) == 0], timeline.edges[-1]]
    windows, first = [], 0
    for start, end in pairwise([timeline.edges[0], *turns]):
        last = int(np.searchsorted(times, end))
        if last - first >= FULL_WINDOW or (end == turns[-1] and last > first):
            opened = timeline.edges[timeline.steps(times[first : first + 1])[0]]
            windows.append(Window(min(start, opened), end, slice(first, last)))
            first = last
    return windows


def track(terms: csr_array, times: Floats, influence: Floats, timeline: Timeline, windows: list[Window]) -> Ints:
    """Each post's theme, or -1. A theme is known by a number that it keeps across windows."""
    labels = np.full(len(times), -1)
    steps = timeline.steps(times)
    seen, before = np.zeros((2, terms.shape[1]))
    for window in windows:
        rows, past = window.rows, slice(0, window.rows.start)
        now = terms[rows].sum(axis=0)
        usual = (seen + now + 1e-3) / (rows.stop + 20)
        if rows.start:  # or a theme that surges would make its own words usual, and lose its past
            usual = np.minimum(usual, (seen + 0.1 * now + 1e-3) / (rows.start + 0.1 * (rows.stop - rows.start) + 20))
        seen += now
        ages = (window.end - times[rows]) / (window.end - window.start)
        steered = steer(terms[rows], post_weights(influence[rows], ages), rise(now, before))
        before = now

        followed, profiles, sizes, flagged = _recall(terms, labels[past], steps[past], window.start - times[past])
        found = components(steered, profiles[flagged])
        into, placed = link(terms[rows], found, profiles, sizes, usual)

        # Themes that have grown alike are one from their start, under the older number.
        fresh = labels.max() + 1
        renumbered = np.r_[np.arange(fresh), -1]
        renumbered[followed] = followed[into]
        labels[past] = renumbered[labels[past]]
        new = np.unique(placed[placed >= len(followed)])
        numbers = np.r_[followed, np.zeros(placed.max(initial=0) + 1, int), -1]
        numbers[new] = fresh + np.arange(len(new))
        labels[rows] = numbers[placed]
    return labels


def _recall(terms: csr_array, labels: Ints, steps: Ints, ages: Floats) -> tuple[Ints, csr_array, Floats, Flags]:
    """The themes worth following, their fading term counts and sizes, and which the life-cycle model has flagged.

    A theme flagged in the last day is a candidate, followed however quiet it has gone.
    """
    rows = np.flatnonzero(labels >= 0)
    labels, steps, memory = labels[rows], steps[rows], 0.5 ** (ages[rows] / MEMORY)
    sizes = np.bincount(labels, memory).astype(float)
    hourly = tally(labels, steps, (len(sizes), int(steps.max(initial=0)) + 1))[:, -48:].toarray()
    flagged = likely_hot(hourly)[:, -24:].sum(axis=1) > 0
    followed = np.lexsort((-sizes, ~flagged))[:MOST_FOLLOWED]
    followed = np.sort(followed[flagged[followed] | (sizes[followed] >= 0.5)])
    profiles = sum_by(labels, scale_rows(terms[rows], memory), len(sizes))
    return followed, profiles[followed], sizes[followed], flagged[followed]
