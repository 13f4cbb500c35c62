"""One mining pass, by any method."""

from dataclasses import replace

import numpy as np

from detection.arrays import count_distinct
from detection.stories.reprints import originals
from detection.text.headlines import without_publisher
from detection.text.phrases import key_phrases
from detection.topics.adaptive import find_adaptively
from detection.topics.audience import Audience
from detection.topics.buckets import bucket_edges, history_edges
from detection.topics.drafts import Findings
from detection.topics.inputs import Activity, Articles, Options
from detection.topics.log import Log, read_log
from detection.topics.methods import METHODS, Method, lookback
from detection.topics.paper import find_by_paper
from detection.topics.results import Detection, Signal, Support, Topic


def find_topics(activity: Activity, articles: Articles, options: Options) -> Detection:
    """The topics of [as_of − window, as_of). Nothing at or after `as_of` has any effect."""
    thresholds = _thresholds(options)
    start = options.as_of - lookback(options.window)
    read = activity.articles[(activity.times >= start) & (activity.times < options.as_of)]
    recent = (articles.published >= start) & (articles.published < options.as_of)
    articles = articles.where(articles.readable & (recent | np.isin(articles.ids, read))).by_date()
    log = read_log(activity, articles.ids, options)
    if options.method == "adaptive":
        findings = find_adaptively(log, articles, options, thresholds)
    else:
        findings = find_by_paper(log, len(articles.ids), options, thresholds)

    topics = _write_up(findings, log, articles, options)
    everyone = Audience(log, np.zeros(len(log), np.int64), 1)
    edges, steps = bucket_edges(options), history_edges(options)
    return Detection(
        topics=tuple(topic for topic in topics if not topic.missed_because),
        near_misses=tuple(topic for topic in topics if topic.missed_because),
        unmet=findings.unmet,
        readers=int(everyone.since(edges[0]).readers()[0]),
        edges=tuple(edges.tolist()),
        series=tuple(everyone.series(edges)[0].tolist()),
        history_edges=tuple(steps.tolist()),
        history=tuple(everyone.series(steps)[0].tolist()),
    )


def _thresholds(options: Options) -> Method:
    if options.method not in METHODS:
        raise ValueError(f"There is no method {options.method!r}. Choose from {', '.join(METHODS)}.")
    if not (options.window > 0 and options.bucket > 0):
        raise ValueError("The window and the bucket must be longer than zero.")
    names = ("seed_threshold", "probability_threshold")
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    for name, value in given.items():
        if not 0 <= value <= 1:
            raise ValueError(f"The {name.replace('_', ' ')} must be from 0 to 1, not {value}.")
    return replace(METHODS[options.method], **given)


def _write_up(findings: Findings, log: Log, articles: Articles, options: Options) -> list[Topic]:
    start = options.as_of - options.window
    audience, window = findings.audience.since(start), log.since(start)
    readers, queries = audience.readers(), audience.queries()
    series, history = audience.series(bucket_edges(options)), findings.audience.series(history_edges(options))
    read = count_distinct(window.articles + 1, window.readers, len(articles.ids) + 1)[1:]
    headlines = [[articles.titles[row] for row in draft.articles.tolist()] for draft in findings.drafts]
    phrases = key_phrases(headlines, options.language)
    return [
        Topic(
            title=without_publisher(articles.titles[draft.headline]) or (queries[n][0].query if queries[n] else ""),
            seed=int(articles.ids[draft.seed]),
            score=draft.score,
            confidence=draft.confidence,
            readers=int(readers[n]),
            articles=tuple(
                map(
                    Support,
                    articles.ids[draft.articles].tolist(),
                    draft.probabilities.tolist(),
                    read[draft.articles].tolist(),
                    map(originals(articles, draft.articles).get, articles.ids[draft.articles].tolist()),
                )
            ),
            queries=queries[n],
            signals=tuple(Signal(name, value) for name, value in draft.signals.items()),
            series=tuple(series[n].tolist()),
            history=tuple(history[n].tolist()),
            phrases=phrases[n],
            angles=draft.angles,
            missed_because=draft.missed_because,
        )
        for n, draft in enumerate(findings.drafts)
    ]
