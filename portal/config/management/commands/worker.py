from argparse import ArgumentParser
from typing import Any

from portal.base import commands
from portal.config.processes import supervise
from portal.config.serving import WORKERS


class Command(commands.Command):
    help = "Run Celery workers, one for each queue. Start as many as you like, on any host."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--queue", choices=WORKERS, help="work on this queue alone")

    def handle(self, *args: Any, queue: str | None, **options: Any) -> None:
        self.stdout.write(f"Working on the queues: {queue or ', '.join(WORKERS)} (Ctrl+C stops it)")
        self.stdout.flush()
        supervise({queue: WORKERS[queue]} if queue else WORKERS)
