"""Topics as plain data, for the command line and the API."""

from typing import Any

from portal.mining.models import Run
from portal.mining.reading import ShownTopic, Supporting, near_misses_of, topics_of, unmet_of


def topics_report(run: Run, top: int) -> dict[str, Any]:
    return {
        "as_of": run.as_of,
        "topics": [topic_report(topic) for topic in topics_of(run, top)],
        "unmet": [{"readers": gap["readers"], "queries": gap["queries"]} for gap in unmet_of(run)[:top]],
        "near_misses": [
            {"title": miss.title, "readers": miss.finding.readers, "reason": miss.finding.missed_because}
            for miss in near_misses_of(run)[:top]
        ],
    }


def topic_report(topic: ShownTopic) -> dict[str, Any]:
    finding = topic.finding
    return {
        "id": topic.id,
        "title": topic.title,
        "score": finding.score,
        "confidence": finding.confidence,
        "stage": finding.stage,
        "likely_hot": finding.likely_hot,
        "category": finding.category,
        "readers": finding.readers,
        "phrases": topic.phrases,
        "seed": topic.seed.article.url,
        "articles": [_article_report(support) for support in topic.articles],
        "queries": topic.queries,
    }


def _article_report(support: Supporting) -> dict[str, Any]:
    report = {
        "url": support.article.url,
        "title": support.title,
        "published": support.article.published,
        "probability": support.probability,
        "readers": support.readers,
    }
    return report | {"reprint_of": support.reprint_of.url} if support.reprint_of else report
