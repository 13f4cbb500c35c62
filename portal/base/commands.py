"""What Groundswell's own commands share: a quick start, plain refusals and JSON output."""

import json
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any, TypeVar

from django.core.management import BaseCommand, CommandError
from django.core.serializers.json import DjangoJSONEncoder
from django.db import DatabaseError, connection

T = TypeVar("T")


def argument(parse: Callable[[str], T]) -> Callable[[str], T]:
    """`parse` as an argparse type that shows its own message for a bad value."""

    def convert(text: str) -> T:
        try:
            return parse(text)
        except ValueError as error:
            raise ArgumentTypeError(str(error)) from None

    return convert


@argument
def positive(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 10**9:
        raise ValueError(f"{text!r} is not a whole number from 1 to a billion.")
    return int(text)


class Command(BaseCommand):
    requires_system_checks = []  # they would import every page

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except DatabaseError as error:
            raise CommandError(_explain(error)) from error

    def write_json(self, data: object) -> None:
        self.stdout.write(json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False))


def _explain(error: DatabaseError) -> str:
    try:
        if "django_migrations" not in connection.introspection.table_names():
            return "The database is not set up yet. Run `groundswell migrate` first."
    except DatabaseError:
        return f"The database cannot be reached: {error}"
    return f"The database refused: {error}"
