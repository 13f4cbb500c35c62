"""Locks that every process on one database respects, and that end with the process that holds them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock, Timeout


class Busy(Exception):
    """Another process holds the lock."""


@contextmanager
def exclusive(name: str, *, wait: bool = True) -> Iterator[None]:
    """Hold the lock called `name`. Without `wait`, raise `Busy` if it is taken."""
    key = int.from_bytes(blake2b(name.encode(), digest_size=7).digest())
    with _advisory(key, wait) if connection.vendor == "postgresql" else _on_file(key, wait):
        yield


@contextmanager
def _advisory(key: int, wait: bool) -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute("SELECT true, pg_advisory_lock(%s)" if wait else "SELECT pg_try_advisory_lock(%s)", [key])
        if not cursor.fetchone()[0]:
            raise Busy
    try:
        yield
    finally:
        with suppress(Error), connection.cursor() as cursor:  # a lost connection has released it already
            cursor.execute("SELECT pg_advisory_unlock(%s)", [key])


@contextmanager
def _on_file(key: int, wait: bool) -> Iterator[None]:
    try:
        held = FileLock(settings.DATA_DIR / "locks" / f"{key:x}").acquire(blocking=wait)
    except Timeout:
        raise Busy from None
    with held:
        yield
