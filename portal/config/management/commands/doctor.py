from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management import CommandError

from portal.base import commands
from portal.config.doctor import CHECKS, Fault, examine


class Command(commands.Command):
    help = "Say what is wrong with the site, and how to fix it. Exits with 1 on a fault, and with 0 on warnings."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("checks", nargs="*", metavar="CHECK", help=f"only these, of: {', '.join(CHECKS)}")
        parser.add_argument("--json", action="store_true", help="print what each check found as JSON")

    def handle(self, *args: Any, checks: list[str], json: bool, **options: Any) -> None:
        if unknown := set(checks) - set(CHECKS):
            raise CommandError(f"There is no check {min(unknown)!r}. Choose from: {', '.join(CHECKS)}.")
        found = examine(checks or list(CHECKS))
        if json:
            self.write_json({name: [asdict(fault) for fault in faults] for name, faults in found.items()})
        else:
            for name, faults in found.items():
                self.report(name, faults)
        if failing := [name for name, faults in found.items() if any(fault.serious for fault in faults)]:
            raise CommandError(f"Needs fixing: {', '.join(failing)}.")

    def report(self, name: str, faults: list[Fault]) -> None:
        if not faults:
            self.stdout.write(f"{self.style.SUCCESS('ok     ')}  {name}")
        for fault in faults:
            mark = self.style.ERROR("FAULT  ") if fault.serious else self.style.WARNING("warning")
            self.stdout.write(f"{mark}  {name}: {fault.what}\n         {fault.fix}")
