"""Small newsrooms for tests."""

import itertools
import json
from datetime import UTC, datetime, timedelta
from io import StringIO

from django.core.management import call_command

from portal.activity.models import Channel, Click
from portal.articles.addresses import url_key
from portal.articles.models import Article
from portal.mining.models import Run

NOON = datetime(2026, 3, 9, 12, tzinfo=UTC)
_numbers = itertools.count(1)


def article(title, published=NOON - timedelta(hours=3), **fields):
    fields.setdefault("url", f"https://news.example/{next(_numbers)}")
    made = Article.objects.create(title=title, published=published, **fields)
    made.urls.create(key=url_key(made.url))
    return made


def clicks(target, query, readers, time=NOON - timedelta(hours=1), **fields):
    """One click each from that many new readers, a second apart from `time` on."""
    fields.setdefault("channel", Channel.SITE_SEARCH if query else Channel.DIRECT)
    return Click.objects.bulk_create(
        Click(article=target, query=query, reader=next(_numbers), time=time + timedelta(seconds=n), **fields)
        for n in range(readers)
    )


def harbour_fire(now=NOON):
    """Two happenings in the hour before `now`: a fire with 60 readers and a strike with 20. Returns their articles."""
    published, time = now - timedelta(hours=3), now - timedelta(hours=1)
    fire = [
        article(title, published + timedelta(minutes=20 * n), section="City")
        for n, title in enumerate(
            ["Harbour fire closes the north docks", "Crews contain harbour fire", "Harbour fire: docks stay shut"]
        )
    ]
    strike = [
        article(title, published + timedelta(minutes=5 + n), section="Transport")
        for n, title in enumerate(["Tram drivers strike over pay", "Tram strike halts morning service"])
    ]
    for target, query, readers in zip(
        fire + strike,
        ["harbour fire", "harbour fire", "docks fire", "tram strike", "tram strike"],
        [30, 20, 10, 12, 8],
        strict=True,
    ):
        clicks(target, query, readers, time)
    return fire, strike


def command(*args):
    """Run a command and return its standard output, parsed if it was asked for JSON."""
    out = StringIO()
    call_command(*map(str, args), stdout=out, stderr=StringIO())
    return json.loads(out.getvalue()) if "--json" in args else out.getvalue()


def mine(as_of=NOON):
    """Mine the site's topics, and return the run."""
    command("mine", "--as-of", as_of.isoformat(), "--only", "topics")
    return Run.objects.on_show("topics", moment=as_of)
