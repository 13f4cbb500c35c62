"""A day on which we and three rivals cover different things, and people post about two."""

import itertools
from datetime import timedelta

from portal.articles.models import Post, Source
from portal.mining.models import Run
from tests.portal.factories import NOON, article, clicks, command

FIRE = [
    "Harbour fire closes the north docks",
    "Crews contain harbour fire at docks",
    "Harbour fire: docks stay shut",
    "Smoke from harbour fire drifts over docks",
]
BRIDGE = [
    "Mayor resigns over bridge contract",
    "Bridge contract row: mayor resigns",
    "Why the mayor resigns over bridge",
]
OPERA = ["Opera season opens with gala", "Opera gala opens season in style", "Review: opera season gala opens"]
_identities = itertools.count(1)


def hours(count):
    return timedelta(hours=count)


def source(name):
    return Source.objects.get_or_create(name=name, defaults={"ours": name == "Herald"})[0]


def published(title, by="Herald", ago=3, now=NOON):
    return article(title, now - hours(ago), source=source(by), visibility="public" if by == "Herald" else "monitor")


def press_day(now=NOON):
    """The fire, which everyone has; the bridge, which only rivals have; and the opera, which only we have."""
    fire = [published(FIRE[n], by, 6 - n, now) for n, by in enumerate(["Courier", "Herald", "Post", "Wire"])]
    bridge = [published(BRIDGE[n], by, 5 - n, now) for n, by in enumerate(["Post", "Wire", "Courier"])]
    return fire, bridge, [published(title, ago=8, now=now) for title in OPERA]


def posts(texts, ago, now=NOON, **fields):
    return Post.objects.bulk_create(
        Post(identity=next(_identities), text=text, time=now - hours(ago) + timedelta(seconds=n), **fields)
        for n, text in enumerate(texts)
    )


def chatter(now=NOON):
    """Talk of the fire turns from smoke to arson, while a quieter theme goes on."""
    posts(["#HarbourFire smoke over the docks", "Thick smoke at the harbour docks #HarbourFire"] * 15, 9, now)
    posts(["#HarbourFire at the docks was arson", "Arson arrest at harbour docks #HarbourFire"] * 15, 2, now, likes=9)
    for ago in (9, 2):
        posts(["Baby panda born at the zoo", "The zoo shows its baby panda"] * 10, ago, now)


def mine(as_of=NOON, *options):
    return command("mine", "--as-of", as_of.isoformat(), *options)


def hungry_day(now=NOON):
    """Readers flock to our one article on the fire, and pass over our three on the opera."""
    fire, bridge, opera = press_day(now)
    clicks(fire[1], "harbour fire", 80, now - hours(1))
    clicks(opera[0], "", 1, now - hours(1))
    return fire, bridge, opera


def unmet(*demands):
    """Give the last topics run these searches in vain, each as readers by query."""
    run = Run.objects.on_show("topics")
    run.data["unmet"] = [
        {"readers": sum(demand.values()), "queries": [{"query": q, "readers": n} for q, n in demand.items()]}
        for demand in demands
    ]
    run.save()
