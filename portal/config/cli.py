"""The `groundswell` command, which is also `manage.py`."""

import atexit
import gc
import os
import sys
import textwrap
from contextlib import nullcontext
from difflib import get_close_matches
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

from portal.config.environment import demo_environment

# Commands are listed under the package that holds them, in this order.
_HEADINGS = {
    "Run the site": ["config"],
    "Bring data in": ["intake", "articles"],
    "Mine and read the results": ["mining", "coverage", "navigation"],
}
_HINT = """Try `groundswell demo` first. `groundswell COMMAND --help` gives a command's options.
Django's own commands work too, such as migrate, changepassword and check; `groundswell help --commands` lists all."""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "portal.config.settings"
    # Most objects that a command makes are modules and rows, in no cycle. Searching them took a fifth of its time.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    _share_import_path()
    try:
        match sys.argv[1:]:
            case [] | ["help" | "--help" | "-h"]:
                print(_overview())
            case ["version" | "--version"]:
                print(_version())
            case ["migrate", *rest]:  # the checks would import every page, which takes as long as migrating
                execute_from_command_line([sys.argv[0], "migrate", "--skip-checks", *rest])
            case [name, *rest]:
                with demo_environment() if name == "demo" else nullcontext():
                    execute_from_command_line([sys.argv[0], _command(name), *rest])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _share_import_path() -> None:
    """In a checkout, let the processes that we start import this very code, from whichever folder they run in."""
    root = Path(__file__).resolve().parents[2]
    if (root / "manage.py").exists():
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(root), os.environ.get("PYTHONPATH")]))


def _command(typed: str) -> str:
    django.setup()
    name = typed.replace("-", "_")
    if name == "help" or name in get_commands():
        return name
    guess = "".join(f" Did you mean {close}?" for close in get_close_matches(name, get_commands(), 1))
    sys.exit(f"There is no command {typed!r}.{guess} Run `groundswell` alone for the list.")


def _overview() -> str:
    django.setup()
    heading_of = {f"portal.{package}": heading for heading, packages in _HEADINGS.items() for package in packages}
    listed: dict[str, list[str]] = {heading: [] for heading in _HEADINGS}
    for name, package in sorted(get_commands().items()):
        if package.startswith("portal."):
            summary = load_command_class(package, name).help.split(". ")[0].rstrip(".")
            line = textwrap.fill(f"  {name:<17}{summary}", 100, subsequent_indent=" " * 19)
            listed.setdefault(heading_of.get(package, "More"), []).append(line)
    sections = ["\n".join([heading, *lines]) for heading, lines in listed.items() if lines]
    return "\n\n".join(["Usage: groundswell COMMAND [OPTIONS]", *sections, _HINT])


def _version() -> str:
    try:
        return f"Groundswell {version('groundswell')}"
    except PackageNotFoundError:
        return "Groundswell, from a checkout that is not installed"
