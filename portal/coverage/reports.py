"""Stories and themes as plain data, for the command line and the API."""

from datetime import datetime
from typing import Any

from portal.articles.models import Article, Post
from portal.coverage.reading import ShownStory, ShownTheme, stories_of, themes_of
from portal.mining.models import Run


def stories_report(run: Run, top: int) -> dict[str, Any]:
    return {
        "as_of": run.as_of,
        "stories": [story_report(story) for story in stories_of(run, top)],
        "terms": [{"term": term, "weight": weight} for term, weight in run.data["terms"]],
    }


def story_report(story: ShownStory) -> dict[str, Any]:
    """A story that no run has weighed has no figures."""
    finding = story.finding
    return {
        "id": story.id,
        "title": story.title,
        "weight": finding and finding.weight,
        "index": finding and finding.index[-1],
        "stage": finding and finding.stage,
        "likely_hot": bool(finding and finding.likely_hot),
        "phrases": finding.phrases if finding else [],
        "articles": [_article_report(article, story.originals.get(article.pk)) for article in story.articles],
    }


def _article_report(article: Article, original: Article | None) -> dict[str, Any]:
    report = {
        "url": article.url,
        "title": article.title,
        "published": article.published,
        "source": article.source.name if article.source else "",
    }
    return report | {"reprint_of": original.url} if original else report


def themes_report(run: Run, top: int, moment: datetime | None = None) -> dict[str, Any]:
    return {"as_of": run.as_of, "themes": [theme_report(theme) for theme in themes_of(run, top, moment)]}


def theme_report(theme: ShownTheme) -> dict[str, Any]:
    finding = theme.finding
    last = finding.chapters[-1] if len(finding.chapters) > 1 else {"came": [], "went": []}
    return {
        "id": theme.id,
        "words": finding.words,
        "weight": finding.weight,
        "stage": finding.stage,
        "likely_hot": finding.likely_hot,
        "posts": finding.size,
        "came": last["came"],
        "went": last["went"],
        "topic": theme.topic and theme.topic.id,
        "leading_posts": [_post_report(post) for post in theme.posts],
    }


def _post_report(post: Post) -> dict[str, Any]:
    return {name: getattr(post, name) for name in ("time", "author", "text", "url", "likes", "reposts", "comments")}
