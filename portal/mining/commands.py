"""The options that `mine` and the commands that show results share."""

from argparse import ArgumentParser
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django.core.management import CommandError
from django.utils import timezone

from detection.text.analyser import tidy
from detection.topics.methods import METHODS
from portal.articles.events import event_named
from portal.articles.models import Event
from portal.base.commands import Command, argument, positive
from portal.base.times import parse_moment
from portal.mining.models import Run
from portal.mining.plans import latest_moment


@argument
def zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError(f"{name!r} is not a time zone. Give a name such as Europe/Berlin or UTC.") from None


def add_scope_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--as-of", metavar="TIME", help="an ISO time, epoch seconds, or `latest`: the newest data")
    parser.add_argument("--event", metavar="NAME", help="an event, in place of the whole site")
    parser.add_argument("--method", choices=list(METHODS))
    parser.add_argument("--timezone", type=zone, metavar="ZONE", help="of times that name none; default: the site's")


def moment_from(options: dict[str, Any], name: str = "as_of") -> datetime | None:
    if options[name] is None:
        return None
    if options[name].lower() == "latest":
        return latest_moment() or timezone.now()
    try:
        return parse_moment(options[name], options["timezone"])
    except ValueError as error:
        raise CommandError(str(error)) from None


def event_from(options: dict[str, Any]) -> Event | None:
    try:
        return None if options["event"] is None else event_named(options["event"])
    except ValueError as error:
        raise CommandError(str(error)) from None


class ResultsCommand(Command):
    """Shows a stored run of `analysis`."""

    analysis: str

    def report(self, run: Run, top: int) -> dict[str, Any]:
        """What `--json` prints."""
        raise NotImplementedError

    def empty_report(self) -> dict[str, Any]:
        """The same keys but `as_of`, for when `mine` ran and this analysis had no data."""
        return {self.analysis: []}

    def show(self, report: dict[str, Any]) -> None:
        """Print a report for a person."""
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--top", type=positive, default=10, metavar="N", help="how many to list; default: 10")
        add_scope_arguments(parser)
        parser.add_argument("--json", action="store_true", help="print JSON and nothing else")

    def handle(self, *args: Any, **options: Any) -> None:
        runs = _matching(options)
        last = runs.first()
        if not last:
            filtered = any(options[name] for name in ("as_of", "event", "method"))
            raise CommandError(
                "No run matches those options. Run `groundswell mine` with them first."
                if filtered
                else "Nothing has been mined yet. Run `groundswell mine` first, with `--as-of latest` for an old log."
            )
        # The schedule skips an analysis whose data has not changed, so its last run may be older.
        run = runs.filter(analysis=self.analysis, event=last.event).first()
        report = self.report(run, options["top"]) if run else {"as_of": last.as_of, **self.empty_report()}
        if options["json"]:
            self.write_json(report)
        else:
            scope = f", in the event {tidy(last.event.name)}" if last.event else ""
            self.stdout.write(f"As of {timezone.localtime(report['as_of']):%Y-%m-%d %H:%M %Z}{scope}")
            self.show(report)


def _matching(options: dict[str, Any]) -> Any:
    """Finished runs, the best match first: the one made last, or with `--as-of` the nearest before that time."""
    runs = Run.objects.filter(status=Run.Status.DONE).order_by("-pk")
    if options["event"] or options["as_of"] or options["method"]:
        runs = runs.filter(event=event_from(options))
    else:  # or a live site's answer would change with whichever scope the schedule mined last
        runs = runs.exclude(scheduled=True, event__isnull=False)
    if options["method"]:
        runs = runs.filter(method=options["method"])
    if moment := moment_from(options):
        runs = runs.filter(as_of__lte=moment).order_by("-as_of", "-pk")
    return runs
