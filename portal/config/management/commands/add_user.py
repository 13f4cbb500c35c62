import secrets
from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import Group, User
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import transaction

from portal.base import commands
from portal.base.roles import EDITORS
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
        password = secrets.token_urlsafe(15)
        user = User(username=name, email=email, is_staff=role == "admin", is_superuser=role == "admin")
        user.set_password(password)
        try:
            user.full_clean()
        except ValidationError as error:
            raise CommandError(f"Cannot add {name!r}. {' '.join(error.messages)}") from None
        with transaction.atomic():
            user.save()
            if role == "editor":
                user.groups.add(Group.objects.get(name=EDITORS))
        if json:
            self.write_json({"name": user.username, "role": role, "password": password})
        else:
            self.stdout.write(f"Added the {role} {user.username}. The password, shown only now: {password}")
