from argparse import ArgumentParser
from threading import Thread
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.utils import timezone

from portal.base import commands
from portal.base.accounts import add_user
from portal.config.environment import DEMO_FOLDER_PREFIX
from portal.config.serving import check_port, migrate, serve

HOST = "127.0.0.1"


class Command(commands.Command):
    help = "Serve a fictional newsroom with simulated readers. It has a data folder of its own, deleted when it stops."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=commands.positive, default=8000, help="(default: %(default)s)")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        from portal.config.demo import building, town, website  # noqa: PLC0415  (listing commands would load it all)

        if not settings.DATA_DIR.name.startswith(DEMO_FOLDER_PREFIX):
            raise CommandError("The demo runs only in a folder of its own. Start it as `groundswell demo`.")
        check_port(HOST, port)
        self.stdout.write("Building a fictional newsroom with a week of readers…")
        self.stdout.flush()
        migrate()
        with website.served() as paper:
            saltmere = town.Town(paper, timezone.now())
            building.build(saltmere)
            passwords = {role: add_user(role, role) for role in ("editor", "admin")}
            Thread(target=building.keep_arriving, args=[saltmere], daemon=True).start()
            serve(HOST, port, lambda address: self.announce(address, passwords))

    def announce(self, address: str, passwords: dict[str, str]) -> None:
        self.stdout.write(
            f"\nGroundswell is serving {address}/ (Ctrl+C stops it)\n\n"
            f"  Readers  {address}/\n"
            f"  Editors  {address}/desk/   username: editor  password: {passwords['editor']}\n"
            f"  Admins   {address}/admin/  username: admin   password: {passwords['admin']}\n\n"
            f"Other commands can read the demo with GROUNDSWELL_DATA_DIR={settings.DATA_DIR}"
        )
        self.stdout.flush()
