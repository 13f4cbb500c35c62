"""Putting the town into the database: its past week at once, then each moment as it comes."""

import logging
import time
from datetime import datetime
from urllib.parse import urlsplit

from django.db import connection
from django.utils import timezone

from portal.articles.models import Article, Event, Source
from portal.base.models import Site
from portal.config.demo.town import DAY, HISTORY, HOUR, NEWSROOM, Town
from portal.intake.articles import save_articles
from portal.intake.clicks import save_clicks
from portal.intake.posts import save_posts
from portal.mining.runs import TOPICS, analyses
from portal.mining.schedule import run_now
from portal.navigation.models import SiteTree
from portal.navigation.sections.refreshing import refresh_if_due

log = logging.getLogger(__name__)

_PAST_RUNS = [*(n * DAY for n in range(6, 0, -1)), 12 * HOUR, 6 * HOUR, 2 * HOUR, HOUR]
_PAUSE = 5


def build(town: Town) -> None:
    host = urlsplit(town.address).hostname or ""
    Site(name=NEWSROOM["name"], hosts=host, private_hosts=host).save()
    Source.objects.bulk_create(Source(name=name, ours=False, monitor_only=True) for name in NEWSROOM["rivals"])
    save_articles(town.fronts())
    Article.objects.filter(kind=Article.Kind.ARTICLE).update(kind=Article.Kind.SECTION)
    start = town.opened - HISTORY
    advance(town, start.replace(hour=0, minute=0, second=0, microsecond=0), town.opened)
    event = Event.objects.create(name="Harbour fire", query="harbour fire, docks", starts=town.opened - 6 * HOUR)
    run_now(TOPICS, event)
    for ago in _PAST_RUNS:
        run_now(TOPICS, None, town.opened - ago)
    refresh_if_due(SiteTree.objects.create(home=f"{town.address}/", every=HOUR).pk)
    for name in analyses():
        run_now(name, None)


def advance(town: Town, since: datetime, until: datetime) -> None:
    articles = town.articles(since, until)
    for source in Source.objects.filter(name__in=NEWSROOM["rivals"]):
        save_articles([article for article in articles if article.source == source.name], source)
    save_articles([article for article in articles if article.source == NEWSROOM["name"]])
    save_clicks(town.reading(since, until))
    save_posts(town.posts(since, until))


def keep_arriving(town: Town) -> None:
    since = town.opened
    while True:
        time.sleep(_PAUSE)
        try:
            until = timezone.now()
            advance(town, max(since, until - HISTORY), until)
            since = until
        except Exception:
            log.exception("The demo's readers could not be stored, and will be tried again")
            connection.close()
