import secrets
from collections.abc import Iterable
from datetime import datetime

from django.db import models

SECONDS = 3600


def hour_of(moment: datetime) -> int:
    return int(moment.timestamp() // SECONDS)


class Rollup(models.Model):
    """An hour of the log as columns, which read many times faster than its rows. It can always be made again."""

    hour = models.IntegerField(primary_key=True)  # since 1970
    stamp = models.BigIntegerField(default=0)  # changes with the hour's rows, so that no outdated copy is stored
    count = models.IntegerField(null=True)  # of rows; none until the hour is rolled up
    rows = models.BinaryField(null=True)  # Parquet; none for an hour too quiet to gain by it
    sample = models.BinaryField(null=True)  # the rows of a fixed share of readers

    def __str__(self) -> str:
        return f"rollup of hour {self.hour}"


def log_rewritten(hours: Iterable[int]) -> None:
    """Call this in the same transaction as any write to past hours of the log that goes around the ORM."""
    stamp = secrets.randbits(63)
    Rollup.objects.bulk_create(
        [Rollup(hour=hour, stamp=stamp) for hour in sorted(set(hours))],  # in one order, or two writers could deadlock
        update_conflicts=True,
        unique_fields=["hour"],
        update_fields=["stamp", "count", "rows", "sample"],
    )
