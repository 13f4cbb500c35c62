import io
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import polars as pl
from django.apps import apps
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from portal.base.locks import exclusive
from portal.config.backups import columns
from portal.config.backups.archive import BackupError, Manifest, Table, models_at
from portal.config.serving import migrate

_PRECIOUS = ["articles.Article", "articles.Post", "activity.Click", "activity.Search", "auth.User"]


def restore(path: Path) -> Manifest:
    """Rebuild the tables as the backup knew them and fill them, in one transaction. Then migrate to this release."""
    manifest = Manifest.read(path)
    loader = MigrationLoader(None)
    if unknown := set(manifest.migrations) - set(loader.graph.nodes):
        raise BackupError(f"{path} was made by a later release ({'.'.join(min(unknown))}). Upgrade Groundswell first.")
    models = models_at(loader, manifest.migrations)
    if {model._meta.db_table for model in models} != set(manifest.tables):
        raise BackupError(f"{path} is damaged: its tables are not those of its release.")
    # SQLite changes tables inside a transaction only if its checks were turned off before that began.
    with exclusive("migrate"), connection.constraint_checks_disabled(), transaction.atomic(), ZipFile(path) as archive:
        _clear({*manifest.tables, *connection.introspection.django_table_names(), "django_migrations"})
        MigrationExecutor(connection).migrate(manifest.migrations)
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:  # a migration that touches a foreign key leaves it checked at once
                cursor.execute("SET CONSTRAINTS ALL DEFERRED")
        for model in models:
            try:
                _fill(model, manifest.tables[model._meta.db_table], archive)
            except (BadZipFile, KeyError, pl.exceptions.PolarsError) as error:
                raise BackupError(f"{path} is damaged, so nothing was restored: {error}") from None
            except DatabaseError as error:
                raise BackupError(f"The database refused its rows, so nothing was restored: {error}") from None
        connection.check_constraints()
    migrate()
    return manifest


def _clear(ours: set[str]) -> None:
    """Drop our tables, unless they hold what someone would miss."""
    present = ours & set(connection.introspection.table_names())
    postgresql = connection.vendor == "postgresql"
    with connection.cursor() as cursor:
        for model in map(apps.get_model, _PRECIOUS):
            if model._meta.db_table in present:
                if postgresql:  # so that nothing arrives between the look and the drop
                    cursor.execute(f"LOCK TABLE {model._meta.db_table}")
                if model._default_manager.exists():
                    raise BackupError(
                        f"This site has {model._meta.verbose_name_plural} already, and restoring never overwrites. "
                        "Point GROUNDSWELL_DATA_DIR at a new folder, or DATABASE_URL at an empty database."
                    )
        for table in present:
            cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)}{' CASCADE' if postgresql else ''}")


def _fill(model: type[Model], table: Table, archive: ZipFile) -> None:
    quote, fields = connection.ops.quote_name, model._meta.local_concrete_fields
    name = model._meta.db_table
    target = f"{quote(name)} ({', '.join(quote(str(field.column)) for field in fields)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute(f"DELETE FROM {quote(name)}")  # rows that a migration made
        for file in table.files:
            frame = pl.read_parquet(io.BytesIO(archive.read(file)))
            if connection.vendor == "postgresql":
                with cursor.copy(f"COPY {target} FROM STDIN (FORMAT csv)") as copy:
                    written = frame.select(map(columns.to_postgresql, fields))
                    copy.write(written.write_csv(include_header=False, quote_style="non_numeric"))
            else:
                rows = frame.select(map(columns.to_sqlite, fields)).rows()
                cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(fields))})", rows)
        if table.last_id and connection.vendor == "postgresql":
            sql = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(sql, [name, model._meta.pk.column, table.last_id])
        elif table.last_id:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [name, table.last_id])
        if connection.vendor == "postgresql" and table.rows:
            cursor.execute(f"ANALYZE {quote(name)}")
