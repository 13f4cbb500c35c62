"""A topics run: load, detect, and add what only the portal knows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import polars as pl
from django.conf import settings

from detection.arrays import HOUR
from detection.lifecycle.hot import likely_hot
from detection.lifecycle.stages import changes, stages
from detection.topics import results
from detection.topics.inputs import Activity, Articles, Options
from detection.topics.mine import find_topics
from portal.articles.language import SAMPLE, site_language
from portal.articles.models import Article
from portal.mining.decisions import regroupings
from portal.mining.gathering import gather
from portal.mining.loading import as_activity, site_day, with_normal_queries
from portal.mining.models import Curation, Finding, Run


@dataclass(frozen=True)
class Mined:
    findings: list[Finding]  # not yet stored, nor tied to their lasting topics
    data: dict[str, Any]  # for `Run.data`: the rest of `Detection`, and `readers_before` the window


def mine_topics(run: Run) -> Mined:
    gathered = gather(run)
    log, articles, activity = gathered.log, gathered.articles, as_activity(gathered.log, gathered.thinning)
    detection = find_topics(activity, articles, _options(run, activity, articles))
    found = [*detection.topics, *detection.near_misses]
    findings = [_finding(rank, topic) for rank, topic in enumerate(found, 1)]
    if found:
        _add_stages(findings, detection)
        _add_categories(findings, found)
        _name_bare_articles(findings, articles, log)
        _count_readers(findings, found, log.filter(pl.col("seconds") >= detection.edges[0]))
    data = {name: getattr(detection, name) for name in ("readers", "edges", "series", "history_edges", "history")}
    before = (run.as_of - 2 * run.window).timestamp(), (run.as_of - run.window).timestamp()
    sampled = log.filter(pl.col("seconds").is_between(*before, closed="left"))["reader"].n_unique()
    data["readers_before"] = sampled * gathered.thinning
    return Mined(findings, data | {"unmet": [asdict(gap) for gap in detection.unmet]})


def _options(run: Run, activity: Activity, articles: Articles) -> Options:
    sample = [title for title in articles.titles if title][-SAMPLE:] or activity.spellings[:SAMPLE]
    return Options(
        as_of=run.as_of.timestamp(),
        method=run.method,
        window=run.window.total_seconds(),
        bucket=run.bucket.total_seconds(),
        zone=settings.TIME_ZONE,
        seed_threshold=run.seed_threshold,
        probability_threshold=run.probability_threshold,
        language=site_language(sample),
        episodes=run.event is not None,
        joined=regroupings(run, Curation.Kind.MERGE),
        parted=regroupings(run, Curation.Kind.SPLIT),
    )


def _finding(rank: int, topic: results.Topic) -> Finding:
    plain = ("title", "seed", "score", "confidence", "readers", "missed_because", "phrases", "series", "history")
    nested = ("articles", "queries", "signals", "angles")
    return Finding(
        rank=rank,
        **{name: getattr(topic, name) for name in plain},
        **{name: [dict(vars(item)) for item in getattr(topic, name)] for name in nested},
    )


def _add_stages(findings: Sequence[Finding], detection: results.Detection) -> None:
    histories, edges = [finding.history for finding in findings], detection.history_edges
    step = edges[1] - edges[0] if len(edges) > 2 else HOUR
    lives = stages(histories, detection.history, elapsed=(edges[-1] - edges[-2]) / step)
    for finding, life, hot in zip(findings, lives.tolist(), likely_hot(histories)[:, -1].tolist(), strict=True):
        finding.stages = changes(life)
        finding.stage, finding.likely_hot = life[-1] or "", hot


def _add_categories(findings: Sequence[Finding], topics: Sequence[results.Topic]) -> None:
    """The section in which most of a topic's reading happens."""
    leading = [sorted(topic.articles, key=lambda support: -support.readers)[:50] for topic in topics]
    articles = Article.objects.filter(pk__in={support.article for supports in leading for support in supports})
    section_of = dict(articles.exclude(section="").values_list("pk", "section"))
    for finding, supports in zip(findings, leading, strict=True):
        votes: Counter[str] = Counter()
        for support in supports:
            if support.article in section_of:
                votes[section_of[support.article]] += support.readers + 1
        finding.category = max(votes, key=votes.__getitem__, default="")


def _count_readers(findings: Sequence[Finding], topics: Sequence[results.Topic], window: pl.DataFrame) -> None:
    members = pl.DataFrame(
        [(place, support.article) for place, topic in enumerate(topics) for support in topic.articles],
        schema={"place": pl.Int64, "article": pl.Int64},
        orient="row",
    )
    read = window.select("article", "reader", "channel", "seconds").join(members, on="article")
    readers = pl.col("reader").n_unique()
    by_channel = read.group_by("place", "channel").agg(readers).sort("reader", "channel", descending=True)
    for place, channel, count in by_channel.iter_rows():
        findings[place].channels[str(channel)] = count
    for place, _, count in read.group_by("place", site_day()).agg(readers).iter_rows():
        findings[place].readers_in_a_day = max(findings[place].readers_in_a_day, count)


def _name_bare_articles(findings: Sequence[Finding], articles: Articles, log: pl.DataFrame) -> None:
    """An article with no title goes by its commonest query, in that query's commonest spelling."""
    untitled = {pk for pk, title in zip(articles.ids.tolist(), articles.titles, strict=True) if not title}
    supports = [support for finding in findings for support in finding.articles if support["article"] in untitled]
    if not supports:
        return
    typed = log.filter(pl.col("article").is_in([support["article"] for support in supports]), pl.col("query") != "")
    spellings = typed.group_by("article", "query").agg(pl.col("reader").n_unique())
    ranked = with_normal_queries(spellings).with_columns(together=pl.col("reader").sum().over("article", "normal"))
    commonest = dict(ranked.sort("together", "reader", "query").select("article", "query").iter_rows())
    for support in supports:
        support["query"] = commonest.get(support["article"], "")
