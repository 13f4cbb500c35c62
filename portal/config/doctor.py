"""What may be wrong with a site, and how to put it right. A check that yields nothing has found nothing."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.core import checks
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.timesince import timesince
from kombu.exceptions import OperationalError

from portal.activity.models import Click, Drop, Reason
from portal.articles.models import Article, Source
from portal.base.jobs import QUEUES, waiting
from portal.config.models import Pulse
from portal.mining.models import Run
from portal.search import index

_LEAST_FREE = 2**30
_MOST_BEHIND = 1000
_LONGEST_SILENCE = timedelta(minutes=3)  # six pulses


@dataclass(frozen=True)
class Fault:
    what: str
    fix: str
    serious: bool = True  # else the site works, but deserves a look


Faults = Iterator[Fault]


def database() -> Faults:
    try:
        executor = MigrationExecutor(connection)
    except Error as error:
        fix = "Start PostgreSQL, or correct DATABASE_URL." if settings.DATABASE_URL else "Restore a backup."
        yield Fault(f"The database does not answer: {_first_line(error)}", fix)
        return
    if pending := executor.migration_plan(executor.loader.graph.leaf_nodes()):
        yield Fault(f"The database lacks {len(pending)} migrations.", "Run `groundswell migrate`.")


def disk() -> Faults:
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR, buffering=0) as probe:
            probe.write(bytes(65_536))
            probe.write(b"\0")  # the first write may be cut short without an error
    except OSError as error:
        yield Fault(f"Cannot write in {settings.DATA_DIR}: {error.strerror}.", "Make room, or correct its owner.")
        return
    if (free := shutil.disk_usage(settings.DATA_DIR).free) < _LEAST_FREE:
        yield Fault(f"{settings.DATA_DIR} has only {free // 2**20} MiB free.", "Make room.", serious=False)


def broker() -> Faults:
    try:
        waiting(QUEUES[0])
    except OperationalError as error:
        fix = "Start Redis, or correct REDIS_URL. Readers can search and click meanwhile."
        yield Fault(f"Redis does not answer: {_first_line(error)}", fix)


def configuration() -> Faults:
    if settings.DEBUG:
        yield Fault("Debugging is on, which shows secrets on error pages.", "Unset GROUNDSWELL_DEBUG.")
    if not settings.PRODUCTION:
        return
    if any(
        warning.id == "security.W009"
        for warning in checks.run_checks(tags=["security"], include_deployment_checks=True)
    ):
        yield Fault("SECRET_KEY is easy to guess.", "Set it to 50 or more random characters.", serious=False)
    if os.geteuid() == 0:
        yield Fault("Groundswell runs as root.", "Run it as a user of its own.", serious=False)
    if not settings.HTTPS:
        yield Fault("Passwords may travel unencrypted.", "Serve over TLS and unset GROUNDSWELL_HTTPS.", serious=False)
    if settings.ALLOWED_HOSTS == settings.LOCAL_HOSTS:
        yield Fault("Only this machine is served.", "Put the public host name in ALLOWED_HOSTS.", serious=False)
    elif not settings.PROXIES:
        fix = "Set GROUNDSWELL_PROXIES to the number of proxies in front, usually 1."
        yield Fault("Behind a proxy, all readers seem to share one address.", fix, serious=False)


def jobs() -> Faults:
    pulses = dict(Pulse.objects.values_list("queue", "time"))
    start = "`groundswell beat` and `groundswell worker`" if settings.REDIS_URL else "`groundswell serve`"
    for queue in QUEUES:
        if queue not in pulses:
            yield Fault(f"No job has ever run on the {queue} queue.", f"Start {start}.")
        elif timezone.now() - pulses[queue] > _LONGEST_SILENCE:
            fix = f"Start {start}. If that is running, long jobs fill the workers: wait, or add a worker."
            yield Fault(f"No scheduled job has run on the {queue} queue for {timesince(pulses[queue])}.", fix)


def mining() -> Faults:
    runs = Run.objects.filter(event=None, overridden=False).defer("data").order_by("-stored")
    for analysis in runs.order_by("analysis").values_list("analysis", flat=True).distinct():
        if (last := runs.filter(analysis=analysis)[0]).status == Run.Status.FAILED:
            fix = "Editors still see the last good run. Correct the cause, then run `groundswell mine`."
            yield Fault(f"The last run of {analysis} failed: {_first_line(last.error)}", fix)


def articles() -> Faults:
    if not Article.objects.public().exists():
        fix = "Run `groundswell add_source URL` or `groundswell import_articles FILE`."
        yield Fault("There are no articles to search.", fix, serious=False)
    for source in Source.objects.polled():
        if source.health == Source.Health.BROKEN:
            fix = "Correct or pause it under Sources in the admin."
            yield Fault(f"The source {source} keeps failing: {_first_line(source.outcome)}", fix, serious=False)


def search() -> Faults:
    """Only a host that serves pages has an index, so this is no more than a warning."""
    status, fix = index.status(), "`groundswell serve` sees to it, or run `groundswell update_index`."
    if status.problem:
        yield Fault("This host's search index is missing or damaged.", fix, serious=False)
    elif status.behind > _MOST_BEHIND:
        yield Fault(f"This host's search index is {status.behind:,} changes behind.", fix, serious=False)


def readers() -> Faults:
    day_ago = timezone.now() - timedelta(days=1)
    if not Click.objects.filter(time__gte=day_ago).exists():
        fix = "Add the tracker to your site or import its logs. The set-up page shows what is dropped, and why."
        yield Fault("No click was stored in the last day.", fix, serious=False)
    lost = Drop.objects.filter(reason=Reason.NOT_STORED, day__gte=timezone.localdate(day_ago))
    if count := sum(lost.values_list("count", flat=True)):
        fix = "The database was down or its disk was full. The log says when."
        yield Fault(f"{count:,} searches and clicks could not be stored since yesterday.", fix, serious=False)


def accounts() -> Faults:
    if not User.objects.filter(is_superuser=True, is_active=True).exists():
        yield Fault("There is no admin.", "Run `groundswell add_user NAME --role admin`.", serious=False)


def _first_line(error: object) -> str:
    return str(error).partition("\n")[0]


_ALWAYS: list[Callable[[], Faults]] = [configuration, disk, broker, database]
_WITH_DATABASE: list[Callable[[], Faults]] = [jobs, mining, articles, search, readers, accounts]
CHECKS = {check.__name__: check for check in _ALWAYS + _WITH_DATABASE}


def examine(names: list[str]) -> dict[str, list[Fault]]:
    """The faults that each named check finds. A fault of the database stands for the checks that need it."""
    of_database = list(database()) if any(CHECKS[name] in _WITH_DATABASE for name in names) else []
    found = {name: list(CHECKS[name]()) for name in names if not of_database or CHECKS[name] in _ALWAYS}
    return found | ({"database": of_database} if of_database else {})
