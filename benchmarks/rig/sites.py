"""A Groundswell of its own, driven as a user drives it: by commands and over HTTP."""

import json
import os
import sqlite3
import subprocess
import sys
import textwrap
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Self

import httpx
import psycopg

from benchmarks.rig.servers import free_port, wait_for
from portal.config.processes import Child, stop

CHECKOUT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(CHECKOUT / "manage.py"))
BROWSER = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
_OURS = ("GROUNDSWELL_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "ALLOWED_HOSTS", "PYTHONPATH")


class Site:
    """One host, kept in `folder`. It is embedded unless given DATABASE_URL and REDIS_URL among its `variables`."""

    def __init__(self, folder: Path, program: Sequence[str] = MANAGE, **variables: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.program, self.data = folder, program, folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.processes: dict[str, Child] = {}
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(_OURS)}
        if "DATABASE_URL" in variables or "REDIS_URL" in variables:
            self.env |= {"SECRET_KEY": "for a throwaway site", "GROUNDSWELL_HTTPS": "false"}
        self.env |= {"GROUNDSWELL_DATA_DIR": str(self.data), **variables}

    def attempt(self, *arguments: object, **options: Any) -> subprocess.CompletedProcess[str]:
        """Run a command that may fail."""
        command = [*self.program, *map(str, arguments)]
        return subprocess.run(command, env=self.env, cwd=self.folder, capture_output=True, text=True, **options)

    def run(self, *arguments: object) -> Any:
        """Run a command and return its standard output, parsed if it was asked for JSON."""
        done = self.attempt(*arguments)
        if done.returncode:
            raise RuntimeError(f"{arguments} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
        return json.loads(done.stdout) if "--json" in arguments else done.stdout

    def shell(self, code: str) -> str:
        """What `code` prints in Django's shell, where every model is imported."""
        return self.run("shell", "--verbosity=0", "--command", textwrap.dedent(code)).strip()

    def column(self, sql: str) -> list[Any]:
        """The first column of a query's rows. Unlike `shell`, it is cheap enough to wait on."""
        url = self.env.get("DATABASE_URL")
        connection: Any = psycopg.connect(url) if url else sqlite3.connect(self.data / "groundswell.sqlite3", 60)
        with closing(connection):
            return [row[0] for row in connection.execute(sql)]

    def add_user(self, name: str, role: str) -> str:
        """Their password."""
        return self.run("add_user", name, "--role", role, "--json")["password"]

    def spawn(self, name: str, *arguments: object, **options: Any) -> Child:
        """Start the command `name` and leave it running."""
        with (self.folder / "log").open("a") as log:
            command = [*self.program, name, *map(str, arguments)]
            self.processes[name] = Child(command, env=self.env, cwd=self.folder, stdout=log, stderr=log, **options)
        return self.processes[name]

    def serve(self, **options: Any) -> None:
        """Start `serve` and wait for pages."""
        server = self.spawn("serve", "--port", self.port, **options)
        wait_for(lambda: server.poll() is not None or self.healthy(), "the site")
        if server.poll() is not None:
            raise RuntimeError(f"The site did not start:\n{self.log}")

    def start(self) -> Self:
        """Start all that a whole site needs."""
        self.serve()
        if "REDIS_URL" in self.env:
            self.spawn("worker")
            self.spawn("beat")
        return self

    def healthy(self) -> bool:
        try:
            with self.client() as client:
                return client.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False

    def client(self, **headers: str) -> httpx.Client:
        # Plain HTTP on loopback, so loading the certificate store for each client would be wasted.
        headers = {"User-Agent": BROWSER, **headers}
        return httpx.Client(base_url=self.url, headers=headers, timeout=60, trust_env=False, verify=False)

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    def stop(self) -> None:
        stop(self.processes.values(), grace=15)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
