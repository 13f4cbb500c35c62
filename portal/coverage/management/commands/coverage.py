from typing import Any

from detection.coverage.verdicts import Verdict
from detection.text.analyser import tidy
from portal.coverage.fingerprints import COVERAGE
from portal.coverage.reports import coverage_report
from portal.coverage.words import VERDICTS
from portal.mining.commands import ResultsCommand
from portal.mining.models import Run


class Command(ResultsCommand):
    help = "Set reader demand against our coverage and others', and list what to act on."
    analysis = COVERAGE

    def report(self, run: Run, top: int) -> dict[str, Any]:
        return coverage_report(run, top, run.as_of)

    def empty_report(self) -> dict[str, Any]:
        return {"subjects": []}

    def show(self, report: dict[str, Any]) -> None:
        for verdict in (*Verdict, None):
            if subjects := [subject for subject in report["subjects"] if subject["verdict"] == verdict]:
                self.stdout.write(f"\n{VERDICTS[verdict]}", self.style.MIGRATE_LABEL)
                self.stdout.write(f"{'readers':>9}{'ours':>6}{'theirs':>8}")
            for one in subjects:
                self.stdout.write(f"{one['readers']:>9,}{one['ours']:>6,}{one['theirs']:>8,}  {tidy(one['title'])}")
        if not report["subjects"]:
            self.stdout.write("\nNothing was published or wanted in the window.")
