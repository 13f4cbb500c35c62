"""How far each group's readers are above what it usually gets, and how sure that is."""

from dataclasses import dataclass

import numpy as np

from detection.arrays import Floats, Ints
from detection.topics.audience import Audience
from detection.topics.inputs import Options
from detection.topics.log import Log
from detection.topics.methods import lookback

MOST_PERIODS = 28
SWING = 0.2  # how much a steady subject's readers vary from one window to the next, beyond chance
AMBIENT = 0.04  # the share of all reading that falls on any article on offer, whatever it is about
# Parts of the window (five minutes, half an hour and an hour of a day), and the fewest readers that show a pace there.
SPANS = ((1 / 288, 15), (1 / 48, 2), (1 / 24, 2))
BREAKING = 0.6  # how far a story whose readers all came lately is ranked by its pace, not by its readers so far


@dataclass(frozen=True)
class Attention:
    """One value a group."""

    readers: Ints
    usual: Floats
    momentum: Floats
    confidence: Floats
    score: Floats


def measure(audience: Audience, site: Log, offered: Floats, options: Options) -> Attention:
    """`offered` is each group's share of the articles on offer: of the fresh ones, or of all if that is more."""
    periods = min(int(lookback(options.window) // options.window), MOST_PERIODS)
    edges = options.as_of - options.window * np.arange(periods, -1, -1)
    counts = audience.series(edges)
    readers, total = counts[:, -1], counts[:, -1].sum()
    watched = np.clip((edges[1:-1] - site.times[0]) / options.window, 0, 1) if len(site) else np.zeros(periods - 1)
    past = counts[:, :-1][:, watched >= 0.5] / watched[watched >= 0.5]
    own = np.zeros(audience.size) if options.episodes else _usual(past, readers)
    usual = np.maximum(own, AMBIENT * total * offered)
    surprise = _surprise(readers, usual)

    excess = readers - usual
    pace, momentum, youth = excess, np.ones(audience.size), np.zeros(audience.size)
    for span, fewest in () if options.episodes else SPANS:
        lately = audience.since(options.as_of - span * options.window).readers()
        # Of the window's reading, and not of its time, so that a quiet night is no rush.
        part = min((lately.sum() + 0.25 * span * total + 1) / (total + 1), 1)
        surprise = np.maximum(surprise, _surprise(lately, usual * part) - 1)
        pace = np.maximum(pace, (lately >= fewest) * (lately - np.sqrt(lately)) / part - usual)
        youth = lately / np.maximum(readers, 1)
        momentum = lately * total / np.maximum(readers * lately.sum(), 1)
    score = excess + BREAKING * youth * (pace - excess)
    surprise = np.maximum(surprise, 0)
    return Attention(readers, usual, momentum, surprise / (surprise + 1), score)


def _usual(past: Floats, readers: Ints) -> Floats:
    """From each group's readers in the windows before, oldest first."""
    if not past.shape[1]:
        return np.zeros(len(past))
    typical = np.median(past, axis=1)
    steady = (typical >= 3) & (readers > 0)
    rhythm = np.median(readers[steady] / typical[steady]) if steady.sum() >= 5 else 1
    before_it_broke = 2 * past[:, :2].max(axis=1) + 2
    return np.minimum(typical, before_it_broke) * max(rhythm, 1)


def _surprise(readers: Ints, usual: Floats) -> Floats:
    """In standard deviations of a count that is Poisson around a level that itself varies."""
    return (readers - usual) / np.sqrt(2 + usual + (SWING * usual) ** 2)
