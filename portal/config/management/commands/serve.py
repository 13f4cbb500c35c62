from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User

from portal.base import commands
from portal.config.serving import serve


class Command(commands.Command):
    help = "Migrate, then serve the site. Without REDIS_URL, run its jobs too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=commands.positive, default=8000, help="(default: %(default)s)")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        serve(host, port, self.announce)

    def announce(self, address: str) -> None:
        self.stdout.write(f"Groundswell is serving {address}/ (Ctrl+C stops it)")
        if not User.objects.filter(is_superuser=True).exists():
            self.stdout.write("It has no admin yet. Make one with: groundswell add_user NAME --role admin")
        self.stdout.flush()
