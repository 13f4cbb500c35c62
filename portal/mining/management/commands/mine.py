from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.utils import timezone

from portal.articles.events import match_articles
from portal.base import commands
from portal.base.times import parse_duration
from portal.mining.commands import add_scope_arguments, event_from, moment_from
from portal.mining.models import Run
from portal.mining.plans import Overrides, latest_moment, plan
from portal.mining.replay import Overdue, on_workers
from portal.mining.runs import TOPICS, analyses, execute, turn

MOST_MOMENTS = 20_000

duration = commands.argument(parse_duration)


@commands.argument
def threshold(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise ValueError(f"{text!r} is not a number from 0 to 1, such as 0.75.")


class Command(commands.Command):
    help = "Run every analysis that has data, now or over the past. Options default to the admin's tuning."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_scope_arguments(parser)
        parser.add_argument("--from", dest="since", metavar="TIME", help="replay from this time up to --as-of")
        parser.add_argument("--every", type=duration, metavar="1d", help="the step of a replay; default: 1d")
        parser.add_argument("--window", type=duration, metavar="24h", help="how far back attention counts")
        parser.add_argument("--bucket", type=duration, metavar="1h", help="the step of series and of burst")
        parser.add_argument("--seed-threshold", type=threshold, metavar="X")
        parser.add_argument("--probability-threshold", type=threshold, metavar="X")
        parser.add_argument("--only", choices=list(analyses()), action="append", help="run just this analysis")
        parser.add_argument("--on-workers", action="store_true", help="spread a replay's topics over running workers")

    def handle(self, *args: Any, **options: Any) -> None:
        event = event_from(options)
        overrides = Overrides(**{name: options[name] for name in Overrides.__dataclass_fields__})
        end = moment_from(options) or _default_end(options, event.ends if event else None)
        failures = []
        if event:
            match_articles(event)
        moments = _moments(moment_from(options, "since"), end, options["every"])
        try:
            planned = [plan(name, at, event, overrides) for at in moments for name in options["only"] or analyses()]
            for run in filter(None, _carry_out(planned, options["on_workers"])):
                if run.error:
                    failures.append(f"The run of {run} failed. {run.error}")
                elif options["verbosity"]:
                    self.stdout.write(_summary(run))
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        except Overdue as error:
            raise CommandError(str(error)) from None
        if failures:
            raise CommandError(failures[0])


def _carry_out(planned: list[Run], spread: bool) -> Iterator[Run | None]:
    """The other analyses build on their own last run from the start, so they are never spread."""
    elsewhere = on_workers([run for run in planned if run.analysis == TOPICS])
    for run in planned:
        if spread and run.analysis == TOPICS:
            yield next(elsewhere)
        else:
            with turn(run.analysis, run.event):
                done = execute(run)
            yield done


def _default_end(options: dict[str, Any], event_end: datetime | None) -> datetime:
    """Now, or the event's end. A replay stops with the data, not years of empty runs later."""
    ends = [timezone.now(), event_end, latest_moment() if options["since"] else None]
    return min(end for end in ends if end)


def _moments(since: datetime | None, end: datetime, every: timedelta | None) -> list[datetime]:
    if since is None:
        if every:
            raise CommandError("--every is the step of a replay, so it needs --from.")
        return [end]
    if since > end:
        raise CommandError(f"--from is later than the end of the replay, {end.isoformat(timespec='seconds')}.")
    step = every or timedelta(days=1)
    count = (end - since) // step + 1
    if count > MOST_MOMENTS:
        raise CommandError(f"That replay has {count:,} moments; the limit is {MOST_MOMENTS:,}. Lengthen --every.")
    moments = [since + n * step for n in range(count)]
    return moments if moments[-1] == end else [*moments, end]


def _summary(run: Run) -> str:
    line = f"{timezone.localtime(run.as_of):%Y-%m-%d %H:%M %Z}  {run.analysis}: "
    if run.analysis != TOPICS:
        return f"{line}done in {run.seconds:.2f} s"
    line += f"{run.findings.filter(missed_because='').count()} from {run.data['readers']:,} readers"
    line += f" in {run.seconds:.2f} s"
    if not run.data["readers"] and (latest := latest_moment()) and latest < run.as_of - run.window:
        line += f". The data ends on {latest:%Y-%m-%d}: try --as-of latest"
    return line + (" (an experiment, which editors' pages do not show)" if run.overridden else "")
