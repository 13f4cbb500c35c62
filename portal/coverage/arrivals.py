"""New articles join the site's stories as they arrive. The next run has the last word, and keeps the ids."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef

from detection.coverage.arrivals import SinglePass
from portal.articles.language import site_language
from portal.articles.models import Article, ArticleChange
from portal.base.locks import Busy
from portal.coverage.fingerprints import STORIES
from portal.coverage.models import Arrival, Story
from portal.mining.models import Run
from portal.mining.runs import turn

MOST_AT_ONCE = 500
HEADLINES = 8  # of each story, which stand for it
_SLOW_COMMIT = timedelta(minutes=1)


def place_arrivals(now: datetime) -> None:
    with suppress(Busy), turn(STORIES, None, wait=False):
        if run := Run.objects.on_show(STORIES, moment=now):
            _place(run, now)


def _place(run: Run, now: datetime) -> None:
    window = Article.objects.minable().exclude(title="").filter(published__range=(now - run.window, now))
    changed = ArticleChange.objects.filter(at__gte=run.as_of - _SLOW_COMMIT).values("article_id")
    waiting = window.filter(~Exists(Arrival.objects.filter(article=OuterRef("pk"))), pk__in=changed)
    new = dict(waiting.order_by("published", "pk").values_list("pk", "title"))
    if not new:
        return
    members: dict[int, list[int]] = dict(run.storyfindings.values_list("story", "articles"))
    known = {pk for articles in members.values() for pk in articles}
    unplaced = [pk for pk in new if pk not in known][:MOST_AT_ONCE]
    if not unplaced:
        return

    members = {story: articles[:HEADLINES] for story, articles in members.items()}
    for story, article in Arrival.objects.values_list("story", "article"):
        members.setdefault(story, []).append(article)
    titles = Article.objects.minable().only("title").in_bulk([pk for articles in members.values() for pk in articles])
    texts = [[titles[pk].title for pk in articles if pk in titles] for articles in members.values()]
    single_pass, stories = SinglePass(texts, site_language()), [Story(pk=pk) for pk in members]
    arrivals = []
    for pk in unplaced:
        place = single_pass.place(new[pk])
        if place == len(stories):
            stories.append(Story(title=new[pk], first_seen=now, last_seen=now))
        stories[place].members.append(pk)
        arrivals.append(Arrival(article_id=pk, story=stories[place]))
    with transaction.atomic():
        Story.objects.bulk_create(stories[len(members) :])
        Arrival.objects.bulk_create(arrivals)
