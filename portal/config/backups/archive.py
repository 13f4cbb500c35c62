"""The manifest, and the tables that a set of migrations describes."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self
from zipfile import BadZipFile, ZipFile

from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

MANIFEST = "manifest.json"
FORMAT = 1

Migrations = list[tuple[str, str]]


class BackupError(Exception):
    """Its message is for the user."""


@dataclass(frozen=True)
class Table:
    rows: int
    last_id: int | None  # ids that were given out and then deleted must never be given again
    files: list[str]


@dataclass(frozen=True)
class Manifest:
    made: str
    migrations: Migrations  # each app's last
    tables: dict[str, Table]

    def write(self, archive: ZipFile) -> None:
        archive.writestr(MANIFEST, json.dumps({"groundswell_backup": FORMAT, **asdict(self)}, indent=1))

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with ZipFile(path) as archive:
                data = json.loads(archive.read(MANIFEST))
            if data["groundswell_backup"] > FORMAT:
                raise BackupError(f"{path} was made by a later release. Upgrade Groundswell first.")
            tables = {name: Table(**table) for name, table in data["tables"].items()}
            return cls(data["made"], [(app, name) for app, name in data["migrations"]], tables)
        except (BadZipFile, KeyError, TypeError, ValueError):
            raise BackupError(f"{path} is not a Groundswell backup, or it was cut short.") from None


def models_at(loader: MigrationLoader, migrations: Migrations) -> list[type[Model]]:
    """Every model that has a table once `migrations` are applied, as it was then."""
    models = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]
