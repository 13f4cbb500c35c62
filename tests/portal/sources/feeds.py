"""Small feeds, and a worker's round without a worker."""

from django.utils import timezone

from portal.articles.models import Source
from portal.intake.feeds.polling import due_lanes, poll_lane


def item(link, title="Harbour fire closes the docks", guid="", more=""):
    return f"<item><link>{link}</link><title>{title}</title>{f'<guid>{guid}</guid>' * bool(guid)}{more}</item>"


def rss(*items, title="The Harbour Post"):
    return f'<?xml version="1.0"?><rss version="2.0"><channel><title>{title}</title>{"".join(items)}</channel></rss>'


def news_sitemap(*stories):
    urls = "".join(f"<url><loc>{url}</loc><n:news><n:title>{title}</n:title></n:news></url>" for url, title in stories)
    return f'<urlset xmlns:n="http://www.google.com/schemas/sitemap-news/0.9">{urls}</urlset>'


def poll_due():
    for lane, ids in due_lanes().items():
        poll_lane(lane, ids)


def poll_again(source):
    Source.objects.filter(pk=source.pk).update(next_poll=timezone.now())
    poll_due()
    source.refresh_from_db()
    return source


def follow(address, name="Post", **settings):
    return poll_again(Source.objects.create(name=name, address=address, **settings))
