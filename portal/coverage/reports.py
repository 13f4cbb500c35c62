"""Stories and themes as plain data, for the command line and the API."""

from datetime import datetime
from typing import Any

from portal.articles.models import Article, Post
from portal.coverage.balance import Subject, ledger_of
from portal.coverage.reading import Entrant, ShownStory, ShownTheme, arrivals_since, stories_of, themes_of
from portal.mining.models import Run

POST_FIELDS = ("time", "author", "text", "url", "likes", "reposts", "comments")


def stories_report(run: Run, top: int) -> dict[str, Any]:
    return {
        "as_of": run.as_of,
        "stories": [story_report(story) for story in stories_of(run, top)],
        "terms": [{"term": term, "weight": weight} for term, weight in run.data["terms"]],
        "arrivals": [
            _article_report(arrival.article, None) | {"story": arrival.story_id} for arrival in arrivals_since(run, top)
        ],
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


def entrant_report(entrant: Entrant) -> dict[str, Any]:
    return {
        "source": entrant.name,
        "ours": entrant.ours,
        "first": entrant.articles[0].published if entrant.dated else None,
        "minutes_behind": None if entrant.behind is None else round(entrant.behind.total_seconds() / 60),
        "articles": len(entrant.articles),
    }


def _article_report(article: Article, original: Article | None) -> dict[str, Any]:
    report = {
        "url": article.url,
        "title": article.title,
        "published": article.published,
        "source": article.source.name if article.source else "",
    }
    return report | {"reprint_of": original.url} if original else report


def coverage_report(run: Run, top: int, moment: datetime | None = None) -> dict[str, Any]:
    return {
        "as_of": run.as_of,
        "subjects": [subject_report(subject) for subject in ledger_of(run, top, moment).subjects],
    }


def subject_report(subject: Subject) -> dict[str, Any]:
    return {
        "title": subject.title,
        "verdict": subject.verdict,
        "stage": subject.stage or None,
        "readers": subject.balance.readers,
        "ours": subject.balance.ours,
        "theirs": subject.balance.theirs,
        "rivals": subject.rivals,
        "unanswered": subject.queries,
        "topic": subject.topic and subject.topic.id,
        "story": subject.story,
    }


def themes_report(run: Run, top: int, moment: datetime | None = None) -> dict[str, Any]:
    return {"as_of": run.as_of, "themes": [theme_report(theme) for theme in themes_of(run, top, moment)]}


def theme_report(theme: ShownTheme) -> dict[str, Any]:
    finding = theme.finding
    return {
        "id": theme.id,
        "words": finding.words,
        "weight": finding.weight,
        "stage": finding.stage,
        "likely_hot": finding.likely_hot,
        "posts": finding.size,
        "came": theme.turn["came"],
        "went": theme.turn["went"],
        "topic": theme.topic and theme.topic.id,
        "leading_posts": [_post_report(post) for post in theme.posts],
    }


def _post_report(post: Post) -> dict[str, Any]:
    return {name: getattr(post, name) for name in POST_FIELDS}
