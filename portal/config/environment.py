"""Settings from the environment. A bad value stops the start, with the variable's name."""

import os
import secrets
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from django.conf.locale import LANG_INFO
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

DEMO_FOLDER_PREFIX = "groundswell-demo-"
_ON, _OFF = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


def text(name: str, default: str = "") -> str:
    """An empty value counts as none, since Compose passes unset variables on as empty."""
    return os.environ.get(name, "").strip() or default


def _bad(name: str, wanted: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} is {text(name)!r}; give {wanted}.")


def number(name: str, default: int, least: int = 0) -> int:
    value = text(name, str(default))
    if not value.isdecimal() or int(value) < least:
        raise _bad(name, f"a whole number from {least} up")
    return int(value)


def choice(name: str, default: str, *others: str) -> str:
    value = text(name, default).lower()
    if value not in (default, *others):
        raise _bad(name, " or ".join([default, *others]))
    return value


def switch(name: str, default: bool) -> bool:
    value = text(name, str(default)).lower()
    if value not in _ON + _OFF:
        raise _bad(name, "true or false")
    return value in _ON


def time_zone(name: str) -> str:
    try:
        return ZoneInfo(text(name, "UTC")).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise _bad(name, "a name such as Europe/Berlin") from None


def language(name: str) -> str:
    code = text(name).lower().replace("_", "-") or "en-gb"
    if code not in LANG_INFO and code.partition("-")[0] not in LANG_INFO:
        raise _bad(name, "a language that Django knows, such as de or zh-hans")
    return code


def hosts(name: str) -> list[str]:
    listed = text(name).replace(",", " ").split()
    if any("/" in host or host.rpartition(":")[2].isdecimal() for host in listed):
        raise _bad(name, "host names alone, with no scheme or port, such as search.news.example")
    return listed


def postgresql(url: str) -> dict[str, Any]:
    """The message leaves the URL out, because it holds a password."""
    try:
        with warnings.catch_warnings(action="ignore"):
            database = environ.Env.db_url_config(url)
    except ValueError:
        database = {}
    if database.get("ENGINE") != "django.db.backends.postgresql":
        raise ImproperlyConfigured(
            "DATABASE_URL must read postgresql://USER:PASSWORD@HOST:PORT/NAME, with any @, /, ? or # in the password "
            "percent-encoded. Leave it unset to use SQLite."
        )
    return database | {"OPTIONS": {"connect_timeout": 3, **database.get("OPTIONS", {})}}


def redis_url() -> str:
    url = text("REDIS_URL")
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must read redis://HOST:PORT/0, or begin rediss:// for TLS.")
    return url


def data_folder() -> Path:
    folder = Path(text("GROUNDSWELL_DATA_DIR") or user_data_path("groundswell")).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder


def generated_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        with FileLock(folder / "secret-key.lock"):
            if not path.exists() or not path.stat().st_size:
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50))
            return path.read_text()
    except OSError as error:
        raise _unusable(folder, error) from None


def _unusable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot keep data in {folder}: {error.strerror}. Set GROUNDSWELL_DATA_DIR to a folder that you may write to."
    )


@contextmanager
def demo_environment() -> Iterator[None]:
    """Point the settings, before they load, at a throwaway folder and away from any real database."""
    for name in ("DATABASE_URL", "REDIS_URL", "SECRET_KEY", "GROUNDSWELL_HTTPS", "GROUNDSWELL_PROXIES"):
        os.environ.pop(name, None)
    with TemporaryDirectory(prefix=DEMO_FOLDER_PREFIX, ignore_cleanup_errors=True) as folder:
        os.environ["GROUNDSWELL_DATA_DIR"] = folder
        yield
