"""What the three import commands share."""

from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import Any, ClassVar, get_args

from django.core.management import CommandError

from portal.base.commands import Command, argument
from portal.intake.files.options import Options, Order, column_choice, encoding_name, zone_name
from portal.intake.files.terminal import TerminalImport
from portal.intake.report import Refusal


class ImportCommand(Command):
    kind: ClassVar[str]

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("files", nargs="+", metavar="FILE", help="CSV, JSON lines or .xlsx, gzipped or not; - is standard input")
        add("--json", action="store_true", help="print the counts as JSON")
        add("--dry-run", action="store_true", help="report without storing")
        add("--rejects", "--rejected", type=Path, metavar="FILE", help="save the rejected rows as CSV")
        add("--timezone", type=argument(zone_name), metavar="ZONE", help="of times that have none; default: the site's")
        add("--date-order", choices=get_args(Order), help="settles whether 03/04/2026 is in April or March")
        add("--encoding", type=argument(encoding_name), help="default: recognised from the file")
        add(
            "--column",
            type=argument(column_choice),
            action="append",
            metavar="COLUMN=NAME",
            help="the file's name for a column, as in time=logged; may be repeated",
        )

    def handle(self, *args: Any, **given: Any) -> None:
        given["column"] = dict(given["column"] or ())
        options = Options(**{field.name: given[field.name] for field in fields(Options) if given.get(field.name)})
        try:
            report = TerminalImport(self.kind, self.stderr, given["rejects"]).run(given["files"], options)
        except Refusal as refusal:
            raise CommandError(refusal) from None
        if report.refusals and not report.kept:
            raise CommandError("\n".join(report.refusals))
        for message in report.refusals:
            self.stderr.write(message)
        if given["json"]:
            self.write_json(report.as_json())
        else:
            self.stdout.write(f"{'Dry run, nothing stored: ' if options.dry_run else ''}{report}.")
        if report.rejected and not report.kept:
            raise CommandError("No row could be imported.")
