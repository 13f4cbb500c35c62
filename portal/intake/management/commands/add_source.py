from argparse import ArgumentParser
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from portal.articles.addresses import url_key
from portal.articles.models import Source
from portal.articles.models.sources import validate_interval
from portal.base import commands
from portal.base.models.site import Site, entries
from portal.base.times import format_duration, parse_duration
from portal.intake.bodies import decode
from portal.intake.feeds.adding import Sources, add_listed, kind_at
from portal.intake.feeds.discovery import discover, is_page
from portal.intake.feeds.markup import root_name
from portal.intake.feeds.opml import read_opml
from portal.intake.feeds.parse import LARGEST_FEED, is_feed, parse_feed
from portal.intake.feeds.polling import poll
from portal.intake.fetcher import Fetcher, FetchError
from portal.intake.files.options import zone_name

_WHOSE = {
    "ours": ({"ours": True, "monitor_only": False}, "your own, for readers to find; the default for one address"),
    "public": ({"ours": False, "monitor_only": False}, "someone else's, for readers to find"),
    "monitor-only": ({"ours": False, "monitor_only": True}, "a rival's: counts toward coverage, never reaches readers"),
}


def _interval(text: str) -> timedelta:
    try:
        validate_interval(interval := parse_duration(text))
    except ValidationError as error:
        raise ValueError(error.messages[0]) from None
    return interval


class Command(commands.Command):
    help = "Follow a feed or a news sitemap, the feed of a home page, or all the feeds of an OPML list."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("address", metavar="ADDRESS|FILE", help="a feed, a sitemap, a home page, a Mastodon hashtag, or OPML")
        add("--name", default="", help="default: the feed's title")
        whose = parser.add_mutually_exclusive_group()
        for name, (settings, text) in _WHOSE.items():
            whose.add_argument(f"--{name}", dest="whose", action="store_const", const=settings, help=text)
        add("--full-text", action="store_true", help="fetch each article's page, for a feed of summaries")
        add("--timezone", dest="time_zone", type=commands.argument(zone_name), help="of dates that give none")
        add("--every", dest="interval", type=commands.argument(_interval), metavar="5m", help="how often to poll")
        add("--allow-private", action="store_true", help="from now on, fetch this host even at a private address")
        add("--json", action="store_true", help="print the result as JSON")

    def handle(self, *args: Any, address: str, **options: Any) -> None:
        self.options = options
        given = {name: options[name] for name in ("full_text", "time_zone", "interval") if options[name]}
        self.settings = given | (options["whose"] or {})
        try:
            if "://" not in address and (Path(address).exists() or address.lower().endswith(".opml")):
                self._add_file(Path(address))
            else:
                self._add_address(address.strip() if "://" in address else f"https://{address.strip()}")
        except (FetchError, ValueError) as error:
            raise CommandError(f"Cannot add {address}: {error}") from None
        except OSError as error:
            raise CommandError(f"Cannot read {address}: {error.strerror}.") from None

    def _add_file(self, path: Path) -> None:
        with path.open("rb") as file:
            body = file.read(LARGEST_FEED)
        if is_feed(body):
            raise ValueError("It is a saved feed. Give its address, or read it once with `import_articles`.")
        self._add_list(decode(body))

    def _add_list(self, text: str, address: str = "") -> None:
        listed = add_listed(read_opml(text, address), **self.settings)
        if not listed.added and not listed.known:
            raise ValueError(str(listed))
        if self.options["json"]:
            self.write_json({"added": len(listed.added), "unchanged": listed.known, "rejected": len(listed.faults)})
        else:
            self.stdout.write(f"{listed} The worker polls them from now on.")

    def _add_address(self, address: str) -> None:
        url_key(address)
        if self.options["allow_private"]:
            _allow(urlsplit(address).hostname or "")
        with Fetcher() as fetcher:
            title, found, kind = "", address, kind_at(address, fetcher)
            if kind == Source.Kind.FEED:
                answer = fetcher.get(address, limit=LARGEST_FEED).check()
                if root_name(answer.text) == "opml":
                    return self._add_list(answer.text, answer.url)
                answer, feed = discover(answer, fetcher) if is_page(answer) else (answer, None)
                title, found = (feed or parse_feed(answer.body, content_type=answer.content_type)).title, answer.url
            sources = Sources()
            if source := sources.at(address, found):
                self._change(source)
            else:
                source = sources.add(self.options["name"] or title, address, kind=kind, **self.settings)
            return self._poll(source, fetcher)

    def _change(self, source: Source) -> None:
        """Adding a source again applies the options that were given, and leaves the rest."""
        for name, value in (self.settings | {"name": self.options["name"] or source.name, "paused": False}).items():
            setattr(source, name, value)
        try:
            source.full_clean(exclude=["memory", "last_poll", "last_success", "last_news"])
        except ValidationError as error:
            raise ValueError(" ".join(error.messages)) from None
        source.save()

    def _poll(self, source: Source, fetcher: Fetcher) -> None:
        report = poll(source, fetcher)
        if not report:
            if not source.last_success and not source.articles.exists():
                source.delete()
            raise ValueError(source.outcome)
        feed = source.memory.get("feed", source.address)
        if self.options["json"]:
            self.write_json({"name": source.name, "feed": feed, "monitor_only": source.monitor_only} | report.as_json())
        else:
            shown = "monitor-only" if source.monitor_only else "public"
            self.stdout.write(f"Following “{source}” ({shown}) at {feed} every {format_duration(source.interval)}.")
            self.stdout.write(source.outcome)


def _allow(host: str) -> None:
    site = Site.load()
    if host not in entries(site.private_hosts):
        site.private_hosts = f"{site.private_hosts}\n{host}".strip()
        site.save()
