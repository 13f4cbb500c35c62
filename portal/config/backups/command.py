from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from portal.base import commands
from portal.config.backups.archive import BackupError, Manifest

_NAMED = {"articles_article": "articles", "activity_click": "clicks", "mining_run": "runs", "auth_user": "users"}


class BackupCommand(commands.Command):
    """What `backup` and `restore` share."""

    done: str

    def work(self, path: Path) -> Manifest:
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print each table's count of rows as JSON")

    def handle(self, *args: Any, file: Path, json: bool, **options: Any) -> None:
        try:
            manifest = self.work(file)
        except BackupError as error:
            raise CommandError(str(error)) from None
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror or error}. Nothing was changed.") from None
        rows = {name: table.rows for name, table in manifest.tables.items()}
        if json:
            self.write_json({"made": manifest.made, "rows": rows})
        else:
            counts = ", ".join(f"{noun}: {rows.get(name, 0):,}" for name, noun in _NAMED.items())
            self.stdout.write(f"{self.done} {file}, as of {manifest.made} ({counts}).")
