import csv
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from detection.text.analyser import tidy
from portal.base.commands import positive
from portal.mining.commands import ResultsCommand
from portal.mining.models import Run
from portal.navigation.paths import KEPT, LEAST_VISITS, PATHS
from portal.navigation.paths.reading import ShownPaths, paths_of


class Command(ResultsCommand):
    help = "List the commonest paths that readers take, and the pages that tell paths apart."
    analysis = PATHS

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--topic", type=positive, metavar="ID", help="only paths through this topic's articles")
        floor = f"leave out rarer paths, which could be one person's; default: {LEAST_VISITS}"
        parser.add_argument("--min-visits", type=positive, default=LEAST_VISITS, metavar="N", help=floor)
        table = f"also write the reduced table, with up to {KEPT:,} paths or as many as --top"
        parser.add_argument("--csv", type=Path, metavar="FILE", help=table)
        parser.add_argument("--decision", action="store_true", help="reduce that table by whether the visit read on")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["decision"] and not options["csv"]:
            raise CommandError("--decision chooses the table that --csv writes, so it needs --csv FILE.")
        self.options = options
        super().handle(*args, **options)

    def report(self, run: Run, top: int) -> dict[str, Any]:
        shown = paths_of(run, self.options["topic"], self.options["min_visits"], top)
        if not shown:
            raise CommandError(f"That run has no topic {self.options['topic']}. `groundswell topics` lists the ids.")
        if self.options["csv"]:
            self.write_table(shown, max(top, KEPT))
        return shown.report(top)

    def empty_report(self) -> dict[str, Any]:
        if self.options["csv"]:
            raise CommandError("There are no page views, so there is no table. Add some with `import_clicks`.")
        return {"paths": [], "reduct": [], "core": []}

    def write_table(self, shown: ShownPaths, top: int) -> None:
        header, rows = shown.reduced_table("decided" if self.options["decision"] else "plain", top)
        try:
            with self.options["csv"].open("w", encoding="utf-8-sig", newline="") as file:
                csv.writer(file).writerow(header)
                csv.writer(file).writerows(rows)
        except OSError as error:
            raise CommandError(f"{self.options['csv']} cannot be written: {error.strerror}.") from error

    def show(self, report: dict[str, Any]) -> None:
        totals = report.get("totals")
        if not totals or not totals["visits"]:
            self.stdout.write("\nNo page was viewed in the window. For an old log, mine with `--as-of latest`.")
            return
        self.stdout.write(f"\n{totals['visits']:,} visits took {totals['paths']:,} different paths.\n")
        for path in report["paths"]:
            self.stdout.write(f"{path['visits']:>8,}  " + "\n          → ".join(map(tidy, path["pages"])))
        if not report["paths"]:
            self.stdout.write(f"None was taken by {report['min_visits']:,} visits. --min-visits lowers that.")
        self.stdout.write(f"\nPages on those paths: {totals['pages']:,}")
        for purpose, found in (("tell paths apart", report), ("tell whether a visit read on", report["decision"])):
            self.stdout.write(f"Enough to {purpose}: {len(found['reduct']):,} (core: {len(found['core']):,})")
