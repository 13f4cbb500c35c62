"""The default method: group first, then rank groups by their readers above the usual."""

from dataclasses import replace

import numpy as np

from detection.arrays import DAY, Flags, Ints, count_distinct, ranked_members
from detection.stories.evidence import Reading, describe, telling_terms
from detection.stories.grouping import group
from detection.topics.angles import find_angles
from detection.topics.asking import Asking
from detection.topics.audience import Audience
from detection.topics.drafts import MOST_NEAR_MISSES, MOST_TOPICS, Draft, Findings
from detection.topics.inputs import NONE, Articles, Options
from detection.topics.log import Log
from detection.topics.methods import FEWEST_READERS, Method
from detection.topics.regrouping import regroup
from detection.topics.scripts import OFFICE, cap_networks, robots_rows
from detection.topics.support import probabilities
from detection.topics.surprise import Attention, measure
from detection.topics.unmet import failing_queries, find_unmet
from detection.topics.visits import find_visits

EPISODE_SPAN = DAY / 2  # all of an event's articles share its words, and time tells them apart


def find_adaptively(log: Log, articles: Articles, options: Options, thresholds: Method) -> Findings:
    robotic, start = robots_rows(log, options.as_of), options.as_of - options.window
    log, by_robots = log.take(~robotic), log.take(robotic).since(start).articles
    window = log.since(start)
    evidence, article_words, query_words = describe(articles, options.language, log.spellings)
    asking = Asking.of(log, query_words, article_words)
    told = replace(evidence, terms=evidence.terms + telling_terms(asking.words(query_words)))
    titled = np.array(list(map(bool, articles.titles)), bool)
    if options.episodes:
        groups = group(replace(told, one_affair=True), span=EPISODE_SPAN)
    else:
        opened = count_distinct(window.articles + 1, window.readers, len(told) + 1)[1:]
        reading = Reading(opened, np.bincount(log.articles + 1, None, len(told) + 1)[1:], titled, ~articles.date_known)
        visits = find_visits(log, len(told), options.as_of)
        groups = group(replace(told, reading=reading, asked=asking.by_article(), visits=visits))
    groups, placed = regroup(groups, articles.ids, options)

    failing = failing_queries(window, query_words)
    audience = Audience.of(log, asking.attribute(log, groups.labels, failing), len(groups))
    audience, refused = cap_networks(audience, options.as_of, options.window)
    fresh = np.bincount(groups.labels, articles.published >= start - options.window, len(groups))
    offered = np.maximum(fresh / max(fresh.sum(), 1), groups.sizes / max(len(told), 1))
    attention = measure(audience, log, offered, options)
    hammered = np.isin(np.arange(len(groups)), groups.labels[by_robots[by_robots != NONE]])
    chosen, misses = _choose(attention, refused, hammered, thresholds.seed_threshold)

    recent = audience.since(start)
    reads = recent.log.take(recent.log.articles != NONE)
    read = count_distinct(reads.articles, reads.readers, len(articles.ids))
    asked = recent.log.queries != NONE
    searchers = count_distinct(recent.groups[asked], recent.log.readers[asked], len(groups))
    fit, likely = groups.fit, np.where(placed, 1, probabilities(groups, read))
    members = ranked_members(groups.labels, likely, len(groups))
    drafts = []
    for number, missed in zip(chosen.tolist(), misses, strict=True):
        rows = members[number]
        seed = int(rows[np.argmax(read[rows] * likely[rows])])
        cohesion = float(likely[rows].mean())
        rows = np.append(seed, rows[(likely[rows] >= thresholds.probability_threshold) & (rows != seed)])
        headline = int(
            rows[np.argmax(titled[rows] * (fit[rows] + 0.01) * (1 + np.sqrt(read[rows] / max(read[seed], 1))))]
        )
        signals = _signals(attention, number) | {
            "searched": float(searchers[number] / max(attention.readers[number], 1)),
            "cohesion": cohesion,
        }
        score, confidence = float(attention.score[number]), float(attention.confidence[number])
        drafts.append(Draft(seed, headline, score, confidence, rows, np.append(1, likely[rows[1:]]), signals, missed))
    angles = find_angles([draft.articles for draft in drafts], evidence, articles, window)
    drafts = [replace(draft, angles=sides) for draft, sides in zip(drafts, angles, strict=True)]
    return Findings(drafts, audience.only(chosen), find_unmet(window, failing, query_words, groups, articles, options))


def _choose(attention: Attention, refused: Ints, hammered: Flags, threshold: float) -> tuple[Ints, list[str]]:
    """The topics, then the near misses, and why each of them missed: nothing, for a topic."""
    readers = attention.readers
    passed = (attention.confidence >= threshold) & (readers >= FEWEST_READERS)
    by_score = np.lexsort((-readers, -attention.score))
    topics = by_score[passed[by_score]][:MOST_TOPICS]
    by_nearness = np.lexsort((-attention.confidence, -(readers + refused)))
    near = by_nearness[(~passed & ((readers + refused > 0) | hammered))[by_nearness]][:MOST_NEAR_MISSES]
    reasons = np.select(
        [
            refused[near] > np.maximum(readers[near], OFFICE / 2),
            (readers[near] < FEWEST_READERS) & hammered[near],
            readers[near] < FEWEST_READERS,
            readers[near] < attention.usual[near] / 2,
            attention.confidence[near] < min(threshold, 0.5),
        ],
        ["one_network", "robots", "few_readers", "fading", "usual"],
        "below_threshold",
    )
    return np.concatenate([topics, near]), [""] * len(topics) + reasons.tolist()


def _signals(attention: Attention, number: int) -> dict[str, float]:
    readers, usual = float(attention.readers[number]), float(attention.usual[number])
    return {
        "readers": readers,
        "usual": usual,
        "lift": readers / max(usual, 1),
        "surprise": float(attention.confidence[number]),
        "momentum": float(attention.momentum[number]),
    }
