from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from portal.activity.people import Person
from portal.base import commands


class Command(commands.Command):
    help = "Erase one reader's searches, clicks and account for good. Importing them again brings nothing back."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="their username, or their `user` in imported logs")
        parser.add_argument("--json", action="store_true", help="print what was erased as JSON")

    def handle(self, *args: Any, name: str, json: bool, **options: Any) -> None:
        erased = Person.named(name).erase()
        if not any(erased):
            raise CommandError(f"There is nothing to erase under the name {name!r}. Letter case matters.")
        if json:
            self.write_json(erased._asdict())
        else:
            account = ", and their account" if erased.account else ""
            self.stdout.write(f"Erased {erased.searches:,} searches and {erased.clicks:,} clicks{account}.")
