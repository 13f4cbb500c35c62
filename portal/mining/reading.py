"""Stored runs as pages, commands and the API show them: with their articles, and as editors have curated them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from portal.articles.models import Article
from portal.mining.models import Finding, Run, Topic


@dataclass(frozen=True)
class Supporting:
    article: Article  # without its text
    title: str  # a bare article's is its topic's commonest query, else its URL
    probability: float
    readers: int
    is_seed: bool
    reprint_of: Article | None


@dataclass(frozen=True)
class ShownTopic:
    """Show `title`, `queries`, `phrases` and `articles` from here; take figures and series from `finding`."""

    finding: Finding
    id: int | None  # a near miss has none
    title: str
    seed: Supporting
    articles: list[Supporting]  # likeliest first, the seed and reprints among them
    queries: list[dict[str, Any]]
    phrases: list[str]
    renamed: bool = False
    pinned: bool = False
    hidden: bool = False


def topics_of(run: Run, top: int | None = None, *, with_hidden: bool = False) -> list[ShownTopic]:
    """Pinned topics first, then best first."""
    return _shown(list(run.findings.filter(missed_because="")[:top]))


def near_misses_of(run: Run) -> list[ShownTopic]:
    return _shown(list(run.findings.exclude(missed_because="")))


def topic_at(topic: Topic, moment: datetime | None = None) -> ShownTopic | None:
    """As the last run that found it, up to `moment`, saw it."""
    findings = topic.findings.select_related("run").order_by("-run__as_of")
    return next(iter(_shown(list((findings.filter(run__as_of__lte=moment) if moment else findings)[:1]))), None)


def unmet_of(run: Run) -> list[dict[str, Any]]:
    """As `detection.topics.results.Unmet`."""
    return run.data["unmet"]


def _shown(findings: Sequence[Finding]) -> list[ShownTopic]:
    articles = articles_by_id(support["article"] for finding in findings for support in finding.articles)
    return [topic for finding in findings if (topic := _show(finding, articles))]


def articles_by_id(ids: Iterable[int]) -> dict[int, Article]:
    """Those that are still articles and not withdrawn."""
    return Article.objects.minable().select_related("source").defer("text", "keywords", "names").in_bulk(set(ids))


def _show(finding: Finding, articles: Mapping[int, Article]) -> ShownTopic | None:
    supports = [support for support in finding.articles if support["article"] in articles]
    if not supports:
        return None
    seed = next((support for support in supports if support["article"] == finding.seed), supports[0])
    shown = [
        Supporting(
            article=(article := articles[support["article"]]),
            title=article.title or article.url,
            probability=support["probability"],
            readers=support["readers"],
            is_seed=support is seed,
            reprint_of=articles.get(support["reprint_of"]),
        )
        for support in supports
    ]
    lead = next(support for support in shown if support.is_seed)
    return ShownTopic(
        finding, finding.topic_id, finding.title or lead.title, lead, shown, finding.queries, finding.phrases
    )
