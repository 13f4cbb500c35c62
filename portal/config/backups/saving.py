import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

import polars as pl
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField, Model
from django.utils import timezone

from portal.config.backups import columns
from portal.config.backups.archive import BackupError, Manifest, Migrations, Table, models_at

# Rows that must not outlive their day in a file: a salt would turn pseudonyms back into addresses, a session
# signs its holder in, and an uploaded log holds addresses.
_KEPT = {
    "activity.secret": "expires IS NULL",
    **dict.fromkeys(["sessions.session", "intake.upload", "intake.piece"], "1 = 0"),
    "mining.embedding": "1 = 0",  # the next runs compute them again
}
# A rollup's row stays without its contents, which is what asks a worker to make them again.
_EMPTIED = {"activity.rollup"}
_FILE_BYTES = 16 * 2**20
# A fetch has to fit in memory before its size is known, so tables that may have large rows are read in small steps.
_ROWS_A_FETCH = {"BinaryField": 16, "JSONField": 200, "TextField": 500}


def back_up(path: Path) -> Manifest:
    """Write the site as it is at one instant. `path` is replaced only by a whole backup, and only if it is one."""
    if path.is_dir():
        raise BackupError(f"{path} is a folder. Name a file, such as {path / 'groundswell.zip'}.")
    if path.exists() and (not path.is_file() or path.stat().st_size):
        try:
            Manifest.read(path)
        except BackupError:
            raise BackupError(f"{path} exists and is no backup, so it is left alone. Choose another name.") from None
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}.") as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w") as archive, _snapshot():
                manifest = _write(archive)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return manifest


@contextmanager
def _snapshot() -> Iterator[None]:
    """A transaction that sees one instant and keeps no writer waiting."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # Django's own would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


def _write(archive: ZipFile) -> Manifest:
    made = timezone.now().isoformat(timespec="seconds")
    loader = MigrationLoader(connection)
    migrations = _last_applied(loader)
    tables = {}
    for model in models_at(loader, migrations):
        name, rows, files = model._meta.db_table, 0, list[str]()
        for frame in _frames(model):
            files.append(f"{name}/{len(files):06}.parquet")
            frame.write_parquet(buffer := io.BytesIO(), compression_level=1, statistics=False)
            archive.writestr(files[-1], buffer.getvalue())
            rows += frame.height
        tables[name] = Table(rows, _last_id(model), files)
    manifest = Manifest(made, migrations, tables)
    manifest.write(archive)
    return manifest


def _last_applied(loader: MigrationLoader) -> Migrations:
    """These, and not the code's latest, describe the tables: a backup may be taken between an upgrade and its start."""
    applied = set(loader.applied_migrations)
    if not applied:
        raise BackupError("There is no site here to back up. Check GROUNDSWELL_DATA_DIR and DATABASE_URL.")
    if (
        unknown := applied
        - set(loader.disk_migrations)
        - {old for new in loader.replacements.values() for old in new.replaces}
    ):
        raise BackupError(f"A later release has migrated this database ({'.'.join(min(unknown))}). Back up with that.")
    nodes = [node for key, node in loader.graph.node_map.items() if key in applied]
    return sorted(
        node.key for node in nodes if not any(child.key in applied and child[0] == node[0] for child in node.children)
    )


def _frames(model: type[Model]) -> Iterator[pl.DataFrame]:
    fields = model._meta.local_concrete_fields
    schema = {str(field.column): columns.fetched_type(field) for field in fields}
    step = min(_ROWS_A_FETCH.get(columns.kind(field), 10_000) for field in fields)
    table, kept = connection.ops.quote_name(model._meta.db_table), _KEPT.get(model._meta.label_lower, "1 = 1")
    emptied = model._meta.label_lower in _EMPTIED
    selected = ("NULL" if emptied and field.null else columns.selected(field) for field in fields)
    with connection.chunked_cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(selected)} FROM {table} WHERE {kept}")
        while True:
            parts, size = [], 0.0
            while size < _FILE_BYTES and (rows := cursor.fetchmany(step)):
                parts.append(pl.DataFrame(rows, schema=schema, orient="row"))
                size += parts[-1].estimated_size()
            if not parts:
                return
            yield pl.concat(parts).select(map(columns.to_archive, fields))


def _last_id(model: type[Model]) -> int | None:
    if not isinstance(model._meta.pk, AutoField):
        return None
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
            cursor.execute(sql, [model._meta.db_table, model._meta.pk.column])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        return cursor.fetchone()[0]
