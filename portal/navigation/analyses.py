"""Every `mine` loads this module, so the heavy libraries are imported only when there are page views."""

from typing import Any

from portal.activity.models import Click
from portal.mining.models import Run
from portal.mining.runs import Analysis, register
from portal.navigation.paths import PATHS


def _fingerprint(run: Run) -> str | None:
    """Paths follow the window and the topics, which both move, so only an empty window repeats itself."""
    earlier = Click.objects.filter(time__lt=run.as_of)
    if earlier.filter(time__gte=run.as_of - run.window).exists():
        return ""
    return "empty" if earlier.exists() else None


def _mine(run: Run) -> Any:
    from portal.navigation.counting import count_all  # noqa: PLC0415 - see above

    return count_all(run)


register(Analysis(PATHS, _fingerprint, _mine, lambda run, counted: counted.store(run)))
