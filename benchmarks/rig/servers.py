"""PostgreSQL and Redis in a temporary folder: `with Postgres() as server`, then `server.url`."""

import itertools
import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, TypeVar

import psycopg
import redis

from portal.config.processes import Child, stop

T = TypeVar("T")


class Missing(Exception):
    """A program is not installed."""


def program(*names: str) -> str:
    """The path of the first of `names` that is installed. Debian keeps servers off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda folder: -float(folder.parent.name))
    folders = os.pathsep.join([*map(str, debian), os.environ.get("PATH", ""), "/usr/sbin"])
    for name in names:
        if path := shutil.which(name, path=folders):
            return path
    raise Missing(f"needs {names[0]}, which is not installed")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition: Callable[[], T], what: str, seconds: float = 300) -> T:
    """The first true result of `condition`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.1)
    return result


class Server:
    """It keeps its port and folder, so it can be killed and started again."""

    stop_signal = signal.SIGTERM

    def __init__(self) -> None:
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix=f"groundswell-{type(self).__name__.lower()}-"))
        self.options: dict[str, Any] = {"cwd": self.folder}

    def command(self) -> list[str]:
        raise NotImplementedError

    def answers(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self) -> None:
        log = self.folder / "log"
        with log.open("a") as output:
            self.process = Child(self.command(), stdout=output, stderr=output, **self.options)
        wait_for(lambda: self.process.poll() is not None or self.answers(), type(self).__name__)
        if self.process.poll() is not None:
            raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read_text()}")

    def kill(self) -> None:
        self.process.cut()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        stop([self.process], how=self.stop_signal)
        shutil.rmtree(self.folder, ignore_errors=True)


class Postgres(Server):
    """Its settings are PostgreSQL's defaults, but for any given by name, such as `fsync="off"`."""

    stop_signal = signal.SIGQUIT  # at once: the data is thrown away

    def __init__(self, **settings: str) -> None:
        self.programs = Path(program("initdb")).resolve().parent
        super().__init__()
        self.settings = {"listen_addresses": "127.0.0.1", "unix_socket_directories": "", **settings}
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"
        self._numbers = itertools.count(1)
        if os.geteuid() == 0:  # it refuses to run as root
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self.options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        locale = "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"
        initdb = [f"{self.programs}/initdb", "--no-sync", "--auth=trust", "--username=postgres", f"--locale={locale}"]
        subprocess.run([*initdb, "data"], check=True, stdout=subprocess.DEVNULL, **self.options)

    def command(self) -> list[str]:
        settings = [f"--{name}={value}" for name, value in self.settings.items()]
        return [str(self.programs / "postgres"), "-D", "data", "-p", str(self.port), *settings]

    def answers(self) -> bool:
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True

    def kill(self) -> None:
        """End every server process with no checkpoint, so that the next start has to recover as after a crash."""
        stop([self.process], grace=30, how=signal.SIGQUIT)

    def new_database(self) -> str:
        """The URL of a new, empty database."""
        name = f"site{next(self._numbers)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self.url.removesuffix('postgres')}{name}"


class Redis(Server):
    def __init__(self) -> None:
        self.program = program("redis-server", "valkey-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self) -> list[str]:
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self) -> bool:
        try:
            return super().answers() and bool(redis.Redis.from_url(self.url).ping())
        except redis.ConnectionError:
            return False
