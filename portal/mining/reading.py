"""Stored runs as pages, commands and the API show them: with their articles, and as editors have curated them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import OuterRef, Subquery

from detection.text.analyser import normalise_query
from portal.articles.models import Article, Source
from portal.mining.decisions import Decided, blocked, decided_about
from portal.mining.models import Curation, Finding, Run, Topic

_SPARE = 10  # findings read beyond those asked for, in case some have lost all their articles


@dataclass(frozen=True)
class Supporting:
    article: Article  # without its text
    title: str  # a bare article's is its commonest query, else its URL
    probability: float
    readers: int
    is_seed: bool
    reprint_of: Article | None
    added: bool = False  # by an editor


@dataclass(frozen=True)
class ShownTopic:
    """Show `title`, `queries`, `phrases`, `angles` and `articles` from here, and figures and series from `finding`."""

    finding: Finding  # of an earlier run, for a pinned topic that no longer qualifies
    id: int | None  # a near miss has none
    title: str
    seed: Supporting
    articles: list[Supporting]  # likeliest first, the seed and reprints among them
    queries: list[dict[str, Any]]
    phrases: list[str]
    angles: list[dict[str, Any]]
    renamed: bool
    pinned: bool
    hidden: bool
    approved: bool


def topics_of(run: Run, top: int | None = None, *, with_hidden: bool = False) -> list[ShownTopic]:
    """Pinned topics first, then best first."""
    ranked = list(run.findings.filter(missed_because="").values_list("topic", "pk"))
    ranked += _pinned_elsewhere(run, [topic for topic, _ in ranked])
    decided = decided_about([topic for topic, _ in ranked])
    ranked.sort(key=lambda pair: not decided[pair[0]].pinned)
    wanted = [pk for topic, pk in ranked if with_hidden or not decided[topic].hidden][: top and top + _SPARE]
    findings = Finding.objects.in_bulk(wanted)
    return _shown([findings[pk] for pk in wanted if pk in findings], decided)[:top]


def near_misses_of(run: Run) -> list[ShownTopic]:
    return _shown(list(run.findings.exclude(missed_because="")), decided_about([]))


def topic_at(topic: Topic, moment: datetime | None = None) -> ShownTopic | None:
    """As the last run that found it, up to `moment`, saw it."""
    findings = topic.findings.select_related("run").order_by("-run__as_of")
    last = list((findings.filter(run__as_of__lte=moment) if moment else findings)[:1])
    return next(iter(_shown(last, decided_about([topic.pk]))), None)


def unmet_of(run: Run) -> list[dict[str, Any]]:
    """As `detection.topics.results.Unmet`, and `assignment`: the `Curation` by which someone took it on, or None."""
    is_blocked = blocked()
    assignments = Curation.objects.in_force().filter(kind=Curation.Kind.ASSIGN)
    assigned = {query: assignment for assignment in assignments for query in assignment.queries}
    gaps = []
    for gap in run.data["unmet"]:
        queries = [entry for entry in gap["queries"] if not is_blocked(entry["query"])]
        if queries and queries[0] is gap["queries"][0]:  # without its leading query, the rest is no longer that demand
            taken = (assigned.get(normalise_query(entry["query"])) for entry in queries)
            gaps.append(gap | {"queries": queries, "assignment": next(filter(None, taken), None)})
    return gaps


def articles_by_id(ids: Iterable[int]) -> dict[int, Article]:
    """Those that are still articles and not withdrawn."""
    articles = Article.objects.minable().defer("text", "keywords", "names").in_bulk(set(ids))
    sources = Source.objects.in_bulk({article.source_id for article in articles.values()})  # a join builds one for each
    for article in articles.values():
        article.source = sources.get(article.source_id)
    return articles


def _pinned_elsewhere(run: Run, present: Sequence[int | None]) -> list[tuple[int, int]]:
    """Pinned topics that the run did not find, each with its last finding before it."""
    pins = Curation.objects.in_force().filter(kind=Curation.Kind.PIN)
    last = Finding.objects.filter(topic=OuterRef("pk"), run__as_of__lte=run.as_of).order_by("-run__as_of")
    topics = Topic.objects.filter(
        curations__in=pins, event=run.event_id, method=run.method, overridden=run.overridden, merged_into=None
    ).annotate(last=Subquery(last.values("pk")[:1]))
    return [(topic, pk) for topic, pk in topics.values_list("pk", "last") if pk and topic not in present]


def _shown(findings: Sequence[Finding], decided: Mapping[int | None, Decided]) -> list[ShownTopic]:
    ids = [support["article"] for finding in findings for support in finding.articles]
    articles = articles_by_id(ids + [pk for finding in findings for pk in decided[finding.topic_id].articles])
    is_blocked = blocked()
    return [topic for finding in findings if (topic := _show(finding, articles, decided[finding.topic_id], is_blocked))]


def _show(
    finding: Finding, articles: Mapping[int, Article], decided: Decided, is_blocked: Callable[[str], bool]
) -> ShownTopic | None:
    mined = {support["article"]: support for support in finding.articles}
    kept = [pk for pk in mined | decided.articles if pk in articles and decided.articles.get(pk, True)]
    if not kept:
        return None
    seed = finding.seed if finding.seed in kept else kept[0]
    present = {pk: articles[pk] for pk in kept}
    shown = {pk: _supporting(present[pk], mined.get(pk, {}), present, pk == seed, is_blocked) for pk in kept}

    def headline(title: str, among: Iterable[int]) -> str:
        """`title`, unless its article has left the topic or it is a query that is now blocked."""
        standing = [shown[pk].title for pk in among if pk in shown]
        whole = mined.keys() <= shown.keys()
        return title if title in standing or (title and whole and not is_blocked(title)) else standing[0]

    return ShownTopic(
        finding=finding,
        id=finding.topic_id,
        title=decided.title or headline(finding.title, [seed, *kept]),
        seed=shown[seed],
        articles=list(shown.values()),
        queries=[entry for entry in finding.queries if not is_blocked(entry["query"])],
        phrases=[phrase for phrase in finding.phrases if not is_blocked(phrase)],
        angles=[
            angle | {"title": headline(angle["title"], members), "articles": members}
            for angle in finding.angles
            if (members := [pk for pk in angle["articles"] if pk in shown])
        ],
        renamed=bool(decided.title),
        pinned=decided.pinned,
        hidden=decided.hidden,
        approved=decided.approved,
    )


def _supporting(
    article: Article,
    mined: Mapping[str, Any],
    present: Mapping[int, Article],
    is_seed: bool,
    is_blocked: Callable[[str], bool],
) -> Supporting:
    query = mined.get("query", "")
    return Supporting(
        article=article,
        title=article.title or (query if query and not is_blocked(query) else article.url),
        probability=mined.get("probability", 1.0),
        readers=mined.get("readers", 0),
        is_seed=is_seed,
        reprint_of=present.get(mined.get("reprint_of", 0)),
        added=not mined,
    )
