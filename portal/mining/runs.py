"""Making runs: one at a time for each analysis and scope, and stored whole or not at all."""

import logging
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from portal.articles.models import Event
from portal.base.locks import exclusive
from portal.mining.models import Run

log = logging.getLogger(__name__)

TOPICS = "topics"


@dataclass(frozen=True)
class Analysis:
    """What a package passes to `register` in its `analyses` module. Each function is given the planned run."""

    name: str
    fingerprint: Callable[[Run], str | None]  # changes when the result would; None where there is nothing to analyse
    compute: Callable[[Run], Any]  # reads and thinks, outside any transaction
    store: Callable[[Run, Any], None]  # writes the result, to `run.data` or rows of its own, in the run's transaction


_registered: dict[str, Analysis] = {}


def register(analysis: Analysis) -> None:
    _registered[analysis.name] = analysis


def analyses() -> dict[str, Analysis]:
    """By name, topics first."""
    autodiscover_modules("analyses")
    return {TOPICS: _registered[TOPICS], **_registered}


def turn(analysis: str, event: Event | None, *, wait: bool = True) -> AbstractContextManager[None]:
    """The lock under which `execute` is called."""
    return exclusive(f"run {analysis} {event.pk if event else 'site'}", wait=wait)


def key_of(run: Run) -> dict[str, Any]:
    """Mining a key again replaces its run."""
    return {name: getattr(run, name) for name in ("analysis", "event_id", "method", "as_of", "overridden")}


def execute(run: Run, *, unless_like: Run | None = None, storing: AbstractContextManager | None = None) -> Run | None:
    """Carry out a planned run and store it, or its failure. None if it has no data, or the same as `unless_like`."""
    analysis, started = analyses()[run.analysis], time.perf_counter()
    try:
        fingerprint = analysis.fingerprint(run)
        if fingerprint is None or (fingerprint and unless_like and fingerprint == unless_like.fingerprint):
            return None
        run.fingerprint = fingerprint
        result = analysis.compute(run)
        with storing or nullcontext(), transaction.atomic():
            run.save()
            analysis.store(run, result)
            _finish(run, started)
    except Exception as error:
        log.exception("The run of %s failed", run)
        run.pk, run.status, run.data, run.fingerprint = None, Run.Status.FAILED, {}, ""
        run.error = f"{type(error).__name__}: {error}"
        _finish(run, started)
    return run


def _finish(run: Run, started: float) -> None:
    run.seconds, run.stored = time.perf_counter() - started, timezone.now()
    run.save()
    replaced = Run.objects.filter(**key_of(run)).exclude(pk=run.pk)
    (replaced if run.status == Run.Status.DONE else replaced.filter(status=Run.Status.FAILED)).delete()
