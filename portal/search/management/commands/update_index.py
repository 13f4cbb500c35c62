from argparse import ArgumentParser
from typing import Any

from portal.base import commands
from portal.search.index import current
from portal.search.writer import update_index


class Command(commands.Command):
    help = "Bring this host's search index up to date. A running server does so by itself."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rebuild", action="store_true", help="build it anew; searches go on meanwhile")

    def handle(self, *args: Any, rebuild: bool, verbosity: int, **options: Any) -> None:
        update_index(rebuild=rebuild)
        if verbosity:
            self.stdout.write(f"Articles in the index: {current().size:,}")
