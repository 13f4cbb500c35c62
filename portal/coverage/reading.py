"""Stored stories and themes as pages, commands and the API show them."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from math import inf
from typing import Any

from detection.arrays import HOUR
from detection.themes.linking import closest
from portal.articles.language import site_language
from portal.articles.models import Article, Post, Source
from portal.coverage.fingerprints import companion
from portal.coverage.models import Arrival, Story, StoryFinding, Theme, ThemeFinding
from portal.mining.models import Run
from portal.mining.reading import ShownTopic, articles_by_id, topics_of
from portal.mining.runs import TOPICS

LINKED_TOPICS = 50
TITLE_WORDS = 4


@dataclass(frozen=True)
class Entrant:
    """One source's part in a story."""

    place: int  # from 1
    articles: list[Article]  # its first one first
    behind: timedelta | None  # the story's first article; unknown if the source gives no dates

    @property
    def dated(self) -> list[Article]:
        return [article for article in self.articles if _dated(article)]

    @property
    def name(self) -> str:
        return self.source.name if self.source else ""

    @property
    def source(self) -> Source | None:
        return self.articles[0].source

    @property
    def ours(self) -> bool:
        return not self.source or self.source.ours


@dataclass(frozen=True)
class ShownStory:
    id: int
    finding: StoryFinding | None  # none for a story that began after the last run, or whose runs are all gone
    articles: list[Article]  # the most central first

    @property
    def title(self) -> str:
        """Read now, so that a corrected or withdrawn headline does not live on."""
        return self.articles[0].title

    @property
    def index(self) -> list[int]:
        return self.finding.index if self.finding else []

    @property
    def change(self) -> float:
        """Of its index in the last six hours or since its birth, as a share; infinite if it has come back from 0."""
        ends = self.edges[1:]
        before = self.index[max(bisect_right(ends, ends[-1] - 6 * HOUR) - 1, 0)]
        return self.index[-1] / before - 1 if before else inf

    @property
    def edges(self) -> list[float]:
        """Of the steps of its index."""
        return self.finding.run.data["edges"][-len(self.finding.index) - 1 :] if self.finding else []

    @property
    def stages(self) -> list[tuple[int, str]]:
        """Each change of stage, by the steps of its index."""
        if not self.finding:
            return []
        unborn = len(self.finding.run.data["edges"]) - len(self.edges)
        return [(step - unborn, stage) for step, stage in self.finding.stages]

    @cached_property
    def originals(self) -> dict[int, Article]:
        """By the id of each reprint."""
        own = {article.pk: article for article in self.articles}
        pairs = self.finding.reprints if self.finding else []
        return {reprint: own[original] for reprint, original in pairs if original in own}

    @cached_property
    def in_order(self) -> list[Article]:
        return sorted(self.articles, key=lambda article: (article.published, article.pk))

    @cached_property
    def entrants(self) -> list[Entrant]:
        """Its sources, by who published first. A date that is only a first click or an import wins no race."""
        by_source: dict[int | None, list[Article]] = defaultdict(list)
        for article in sorted(self.in_order, key=lambda article: not _dated(article)):
            by_source[article.source_id].append(article)
        start = next(iter(by_source.values()))[0].published
        return [
            Entrant(place, own, own[0].published - start if _dated(own[0]) else None)
            for place, own in enumerate(by_source.values(), 1)
        ]

    @property
    def leader(self) -> Entrant | None:
        return self.entrants[0] if self.entrants[0].behind is not None else None

    def folded(self) -> list[tuple[Article, list[Article]]]:
        """In publishing order, each original with its reprints."""
        reprints = defaultdict(list)
        for article in self.in_order:
            if original := self.originals.get(article.pk):
                reprints[original.pk].append(article)
        return [(article, reprints[article.pk]) for article in self.in_order if article.pk not in self.originals]


@dataclass(frozen=True)
class ShownTheme:
    id: int
    finding: ThemeFinding
    posts: list[Post]  # the leading ones
    topic: ShownTopic | None  # the readers' topic that it matches

    @property
    def title(self) -> str:
        return ", ".join(self.finding.words[:TITLE_WORDS])

    @property
    def turn(self) -> dict[str, Any]:
        """The words that `came` and `went` when its wording last changed."""
        changed = (chapter for chapter in self.finding.chapters[:0:-1] if chapter["came"] or chapter["went"])
        return next(changed, {"came": [], "went": []})


def _dated(article: Article) -> bool:
    return article.dated_by == Article.DatedBy.PUBLISHER


def stories_of(run: Run, top: int) -> list[ShownStory]:
    findings = list(run.storyfindings.all()[:top])
    articles = articles_by_id(pk for finding in findings for pk in finding.articles)
    shown = (ShownStory(finding.story_id, finding, _among(articles, finding.articles)) for finding in findings)
    return [story for story in shown if story.articles]


def story_at(story: Story, moment: datetime | None = None) -> ShownStory | None:
    """As the last run up to `moment` saw it, with its oldest articles and, for the present, those that came since."""
    findings = story.findings.select_related("run").order_by("-run__as_of")
    finding = (findings.filter(run__as_of__lte=moment) if moment else findings).first()
    since = [] if moment else story.arrivals.values_list("article", flat=True)
    ids = dict.fromkeys([*(finding.articles if finding else story.members), *story.earlier, *since])
    articles = [each for each in _among(articles_by_id(ids), ids) if not moment or each.published < moment]
    return ShownStory(story.pk, finding, articles) if articles else None


def arrivals_since(run: Run, top: int) -> list[Arrival]:
    """The articles placed since the site's newest run, the latest first. Other runs have none."""
    if Run.objects.on_show(run.analysis) != run:
        return []
    arrivals = Arrival.objects.filter(article__in=Article.objects.minable()).select_related("article__source")
    return list(arrivals.defer("article__text").order_by("-article__published")[:top])


def topic_about(story: ShownStory, topics_run: Run | None) -> ShownTopic | None:
    """The readers' topic that shares most articles with a story."""
    own = {article.pk for article in story.articles}
    topics = topics_of(topics_run, LINKED_TOPICS) if topics_run else []
    shared = [sum(support.article.pk in own for support in topic.articles) for topic in topics]
    return topics[shared.index(max(shared))] if any(shared) else None


def _among(articles: Mapping[int, Article], ids: Iterable[int]) -> list[Article]:
    return [articles[pk] for pk in ids if pk in articles]


def themes_of(run: Run, top: int, moment: datetime | None = None) -> list[ShownTheme]:
    """Each is linked to the topics on show at `moment`."""
    return _shown_themes(list(run.themefindings.all()[:top]), companion(run, TOPICS, moment))


def theme_at(theme: Theme, moment: datetime | None = None) -> ShownTheme | None:
    findings = theme.findings.select_related("run").order_by("-run__as_of")
    last = list((findings.filter(run__as_of__lte=moment) if moment else findings)[:1])
    return next(iter(_shown_themes(last, Run.objects.on_show(TOPICS, theme.event, moment))), None)


def _shown_themes(findings: Sequence[ThemeFinding], topics_run: Run | None) -> list[ShownTheme]:
    posts = Post.objects.in_bulk([pk for finding in findings for pk in finding.leading])
    topics = topics_of(topics_run, LINKED_TOPICS) if topics_run and findings else []
    places = closest([finding.words for finding in findings], [_wording(topic) for topic in topics], site_language())
    return [
        ShownTheme(
            finding.theme_id,
            finding,
            [posts[pk] for pk in finding.leading if pk in posts],
            None if place is None else topics[place],
        )
        for finding, place in zip(findings, places, strict=True)
    ]


def _wording(topic: ShownTopic) -> list[str]:
    queries = [entry["query"] for entry in topic.queries[:10]]
    return [topic.title, *topic.phrases, *queries, *(support.title for support in topic.articles[:5])]
