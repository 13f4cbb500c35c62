"""What each analysis reads, and a cheap digest of it. A row that ages out of the window is a change too."""

from datetime import datetime, timedelta
from hashlib import blake2b

from django.db.models import Count, F, FloatField, Max, Q, QuerySet, Sum
from django.db.models.functions import Cast, Length
from django.utils import timezone

from portal.activity.models import Click
from portal.articles.models import Article, ArticleChange, Post, Source
from portal.base.models import Site
from portal.coverage.identity import start_of
from portal.mining.embeddings import chosen_model
from portal.mining.models import Run

STORIES, COVERAGE, THEMES = "stories", "coverage", "themes"
TIME_TO_BE_READ = timedelta(hours=2)


def articles_of(run: Run) -> QuerySet[Article]:
    articles = Article.objects.minable().exclude(title="").filter(published__lt=run.as_of)
    return articles.filter(events=run.event) if run.event else articles


def posts_of(run: Run) -> QuerySet[Post]:
    posts = Post.objects.filter(time__lt=run.as_of)
    return posts.filter(time__gte=run.event.starts) if run.event else posts


def companion(run: Run, analysis: str, moment: datetime | None) -> Run | None:
    """The last run of another analysis up to `moment`, by default now, with the scope and kind of `run`."""
    runs = Run.objects.done(analysis).filter(event=run.event_id, overridden=run.overridden)
    return runs.filter(as_of__lte=moment or timezone.now()).order_by("-as_of", "-pk").first()


def of_stories(run: Run) -> str | None:
    if not articles_of(run).exists():
        return None
    week = articles_of(run).filter(published__gte=start_of(run))
    return _digest(
        run,
        week.aggregate(
            Count("pk"),
            recent=Count("pk", filter=Q(published__gte=run.as_of - run.window)),
            fresh=Count("pk", filter=Q(published__gte=run.as_of - TIME_TO_BE_READ)),
        ),
        ArticleChange.objects.filter(article_id__in=week.values("pk")).aggregate(Count("pk"), Max("pk")),
        list(Source.objects.filter(ours=False).values_list("pk")),
        Site.load().language,
        chosen_model(),
    )


def of_coverage(run: Run) -> str | None:
    stories = companion(run, STORIES, run.as_of)
    clicks = Click.objects.filter(time__gte=run.as_of - run.window, time__lt=run.as_of)
    return _digest(run, stories.pk, clicks.aggregate(Count("pk"), Max("pk"))) if stories else None


def of_themes(run: Run) -> str | None:
    if not posts_of(run).exists():
        return None
    figures = Cast("likes", FloatField()) + F("reposts") + F("comments") + F("followers") + Length("text")
    week = posts_of(run).filter(time__gte=start_of(run))
    summary = week.aggregate(Count("pk"), Max("pk"), figures=Sum(figures, output_field=FloatField()))
    return _digest(run, summary, run.event and run.event.query)


def _digest(run: Run, *parts: object) -> str:
    return blake2b(repr((run.window, parts)).encode(), digest_size=16).hexdigest()
