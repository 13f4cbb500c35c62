"""Stored stories and themes as pages, commands and the API show them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from detection.themes.linking import closest
from portal.articles.language import site_language
from portal.articles.models import Article, Post
from portal.coverage.models import Story, StoryFinding, Theme, ThemeFinding
from portal.mining.models import Run
from portal.mining.reading import ShownTopic, articles_by_id, topics_of
from portal.mining.runs import TOPICS

LINKED_TOPICS = 50


@dataclass(frozen=True)
class ShownStory:
    id: int
    finding: StoryFinding | None  # none for a story that began after the last run, or whose runs are all gone
    articles: list[Article]  # the most central first

    @property
    def title(self) -> str:
        """Read now, so that a corrected or withdrawn headline does not live on."""
        return self.articles[0].title

    @cached_property
    def originals(self) -> dict[int, Article]:
        """By the id of each reprint."""
        own = {article.pk: article for article in self.articles}
        pairs = self.finding.reprints if self.finding else []
        return {reprint: own[original] for reprint, original in pairs if original in own}


@dataclass(frozen=True)
class ShownTheme:
    id: int
    finding: ThemeFinding
    posts: list[Post]  # the leading ones
    topic: ShownTopic | None  # the readers' topic that it matches

    @property
    def title(self) -> str:
        return ", ".join(self.finding.words[:4])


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


def _among(articles: Mapping[int, Article], ids: Iterable[int]) -> list[Article]:
    return [articles[pk] for pk in ids if pk in articles]


def themes_of(run: Run, top: int, moment: datetime | None = None) -> list[ShownTheme]:
    """Each is linked to the topics on show at `moment`."""
    return _shown_themes(list(run.themefindings.all()[:top]), Run.objects.on_show(TOPICS, run.event, moment))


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
