"""A small news site that gives no hint of its sections but its links, and readers who walk through it."""

import itertools
import random
from datetime import timedelta

from portal.activity.models import Click
from tests.portal.factories import NOON

SECTIONS = ["City", "Transport", "Sport", "Arts"]
_readers = itertools.count(10**9)


def walk(pages, visits, time=NOON - timedelta(hours=1), referrers=(), reader=None):
    """That many new readers each view these articles in turn."""
    sources = [*(page.url if page else "" for page in referrers), *[""] * len(pages)]
    keys = [reader] if reader else [next(_readers) for _ in range(visits)]
    Click.objects.bulk_create(
        Click(article=page, reader=key, time=time + timedelta(seconds=step), referrer=sources[step])
        for key in keys
        for step, page in enumerate(pages)
    )


def section_of(number):
    return SECTIONS[number % len(SECTIONS)]


def news_pages(articles=48):
    """HTML by file name: the latest articles on the home page, paged fronts, tag pages and "related" boxes."""
    rng = random.Random(0)
    tags = {number: rng.sample(range(6), 2) for number in range(articles)}
    menu = "".join(f'<a href="/f{n}.html">{name}</a>' for n, name in enumerate(SECTIONS))

    def page(name, body):
        top = f'<title>{name} - The Post</title><header><a href="/">The Post</a>{menu}</header>'
        return f"{top}<div><h1>{name}</h1>{body}</div>"

    def listing(numbers):
        return "<ul>" + "".join(f'<li><a href="/{n}.html">Report {n} from town</a>' for n in numbers) + "</ul>"

    pages = {"index.html": page("The Post", listing(range(10)))}
    for n, name in enumerate(SECTIONS):
        own = range(n, articles, len(SECTIONS))
        pages[f"f{n}.html"] = page(name, f'{listing(own[:8])}<a href="/f{n}-page2.html">Older</a>')
        pages[f"f{n}-page2.html"] = page(f"{name}, page 2", listing(own[8:]))
    for tag in range(6):
        pages[f"t{tag}.html"] = page(f"Label{tag}", listing(n for n in tags if tag in tags[n]))
    for n in range(articles):
        labels = " ".join(f'<a href="/t{tag}.html">Label{tag}</a>' for tag in tags[n])
        related = f"<div><h3>Related</h3>{listing(rng.sample(range(articles), 3))}</div>"
        pages[f"{n}.html"] = page(f"Report {n} from town", f"<p>It happened.</p><p>{labels}</p>{related}")
    return pages


def saved(folder, pages):
    for name, html in pages.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(html.encode() if isinstance(html, str) else html)
    return folder
