from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.utils import timezone

from portal.base import commands
from portal.base.models import Scope, Token
from portal.base.times import parse_duration


class Command(commands.Command):
    help = "Make a token for the API. It is printed once and cannot be shown again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="who or what will use it")
        parser.add_argument("--scope", action="extend", nargs="+", choices=Scope.values, required=True)
        parser.add_argument("--expires-in", type=commands.argument(parse_duration), metavar="90d")

    def handle(self, *args: Any, **options: Any) -> None:
        expires = options["expires_in"] and timezone.now() + options["expires_in"]
        token = Token(name=options["name"], scopes=sorted(set(options["scope"])), expires=expires)
        try:
            token.full_clean(exclude=["opening", "digest"])
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        self.stdout.write(token.issue())
