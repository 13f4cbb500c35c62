"""Each benchmark in a fresh process, so that none is warmed or burdened by another."""

import multiprocessing
import os
import pkgutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path

import django
import redis

from benchmarks import speed
from benchmarks.harness.bench import Bench
from benchmarks.harness.news import Size
from benchmarks.harness.rows import Row
from benchmarks.rig.servers import Postgres, Redis

NAMES = [module.name for module in pkgutil.iter_modules(speed.__path__) if not module.name.startswith("_")]


@contextmanager
def set_up(size: Size) -> Iterator[Bench]:
    """PostgreSQL commits to disk, as in production, and is tuned as for a small web site."""
    with (
        tempfile.TemporaryDirectory(prefix="groundswell-bench-") as folder,
        Postgres(shared_buffers="1GB", work_mem="64MB", max_wal_size="4GB", jit="off") as postgres,
        Redis() as broker,
    ):
        yield Bench(size, datetime.now(UTC).replace(microsecond=0), Path(folder), postgres.url, broker.url)


def run(name: str, bench: Bench) -> list[Row]:
    redis.Redis.from_url(bench.redis_url).flushall()
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_measure, name, bench).result()


def _measure(name: str, bench: Bench) -> list[Row]:
    with bench.cleanup:
        variables = bench.site.env | {"DJANGO_SETTINGS_MODULE": "portal.config.settings"}
        os.environ.clear()
        os.environ.update(variables)
        django.setup()
        return list(import_module(f"{speed.__name__}.{name}").measure(bench))
