from typing import Any

from portal.base import commands
from portal.config.processes import supervise
from portal.config.serving import BEAT


class Command(commands.Command):
    help = "Run Celery beat, which sends the scheduled jobs to the workers. A site needs one."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write("Sending the scheduled jobs to the workers (Ctrl+C stops it)")
        self.stdout.flush()
        supervise(BEAT)
