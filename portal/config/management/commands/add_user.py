from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from portal.base import commands
from portal.base.accounts import add_user
from portal.config.serving import migrate


class Command(commands.Command):
    help = "Make an admin, an editor or a reader, and print their generated password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--role", choices=["admin", "editor", "reader"], required=True)
        parser.add_argument("--email", default="")
        parser.add_argument("--json", action="store_true", help="print the name, role and password as JSON")

    def handle(self, *args: Any, name: str, role: str, email: str, json: bool, **options: Any) -> None:
        migrate()  # this is the first command that many run
        try:
            password = add_user(name, role, email)
        except ValidationError as error:
            raise CommandError(f"Cannot add {name!r}. {' '.join(error.messages)}") from None
        if json:
            self.write_json({"name": name, "role": role, "password": password})
        else:
            self.stdout.write(f"Added the {role} {name}. The password, shown only now: {password}")
