from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from portal.activity.people import Person
from portal.base import commands


class Command(commands.Command):
    help = "Print, as JSON, all that is stored about one reader."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="their username, or their `user` in imported logs")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        data = Person.named(name).export()
        if not (data["account"] or data["searches"] or data["clicks"]):
            raise CommandError(f"Nothing is stored under the name {name!r}. Letter case matters.")
        self.write_json(data)
