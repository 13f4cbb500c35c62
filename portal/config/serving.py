"""The processes of a site: the web server, a worker for each queue, and beat."""

import errno
import socket
import sys
from collections.abc import Callable
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from portal.base.locks import exclusive
from portal.config.processes import supervise

# -P keeps the working folder off the import path, where a user's own files could shadow ours.
_PYTHON = [sys.executable, "-P", "-m"]
_CELERY = [*_PYTHON, "celery", "--app=portal.config.celery", "--quiet"]
# Threads of one lasting process, so that a run reuses what the last one read.
_WORKER = [*_CELERY, "worker", "--pool=threads", "--without-gossip", "--without-mingle", "--without-heartbeat"]

WORKERS = {
    "topics": [*_WORKER, "--queues=topics", "--concurrency=2"],
    "background": ["nice", *_WORKER, "--queues=background", f"--concurrency={settings.BACKGROUND_JOBS}"],
}
BEAT = {"beat": [*_CELERY, "beat"]}


def serve(host: str, port: int, ready: Callable[[str], None]) -> None:
    """Migrate, then run the site until told to stop. `ready` is given its address, once, when pages are served."""
    check_port(host, port)
    migrate()
    connection.close()
    commands = {"web": _web_server(host, port), **({} if settings.REDIS_URL else WORKERS | BEAT)}
    local = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    announced = False

    def announce() -> None:
        nonlocal announced
        if not announced and (announced := _answers(local, port)):
            ready(f"http://[{local}]:{port}" if ":" in local else f"http://{local}:{port}")

    supervise(commands, announce)


def migrate() -> None:
    with exclusive("migrate"):  # several hosts may start at once
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def check_port(host: str, port: int) -> None:
    """Refuse a port that is taken. The web server itself would share it with another Groundswell, unnoticed."""
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OverflowError:
        raise CommandError(f"{port} is not a port. Choose one from 1 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is taken. Stop what uses it, or choose another with --port.") from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}") from None


def _web_server(host: str, port: int) -> list[str]:
    address = host if ":" in host else socket.gethostbyname(host)  # it takes no names
    return [
        *[*_PYTHON, "granian", "portal.config.wsgi:application", "--interface=wsgi", "--no-ws"],
        *["--log-level=error", f"--log-config={Path(__file__).with_name('web_logging.json')}"],
        *[f"--host={address}", f"--port={port}", "--respawn-failed-workers", "--respawn-interval=0.5"],
        *[f"--workers={settings.WEB_PROCESSES}", f"--blocking-threads={settings.WEB_THREADS}"],
    ]


def _answers(host: str, port: int) -> bool:
    probe = HTTPConnection(host, port, timeout=1)
    try:
        probe.request("GET", "/healthz")
        return probe.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        probe.close()
