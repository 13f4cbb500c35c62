from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from portal.articles.events import match_articles
from portal.articles.models import Event
from portal.base import commands
from portal.base.times import parse_duration
from portal.mining.commands import moment_from, zone


class Command(commands.Command):
    help = "Name a long-running affair, which then scopes search and mining. An event of that name is replaced."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("search", help="words that its articles have, with commas between alternatives")
        parser.add_argument("--from", dest="starts", metavar="TIME", required=True)
        parser.add_argument("--to", dest="ends", metavar="TIME", help="left out while it goes on")
        parser.add_argument("--window", type=commands.argument(parse_duration), help="default: the whole event")
        parser.add_argument("--bucket", type=commands.argument(parse_duration), help="default: the site's")
        parser.add_argument("--timezone", type=zone, metavar="ZONE", help="of times that name none")

    def handle(self, *args: Any, **options: Any) -> None:
        event = Event.objects.filter(name=options["name"]).first() or Event(name=options["name"])
        event.query, event.window, event.bucket = options["search"], options["window"], options["bucket"]
        event.starts, event.ends = moment_from(options, "starts"), moment_from(options, "ends")  # type: ignore[assignment]
        try:
            event.full_clean()
        except ValidationError as error:
            raise CommandError(" ".join(f"{k}: {' '.join(v)}" for k, v in error.message_dict.items())) from None
        event.save()
        match_articles(event)
        self.stdout.write(f"{event} has {event.articles.count():,} articles.")
