"""Why a page has no topics, and so what the editor can do next."""

from datetime import datetime
from functools import cached_property

from django.utils import timezone

from portal.activity.models import Click, Search
from portal.editor.scope import Scope, stamp
from portal.mining.models import Run
from portal.mining.plans import latest_moment


class Hints:
    """Nothing is looked up until a template asks."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    @cached_property
    def has_log(self) -> bool:
        return Click.objects.exists() or self.has_searches

    @cached_property
    def has_searches(self) -> bool:
        return Search.objects.exists()

    @cached_property
    def last_with_topics(self) -> Run | None:
        runs = Run.objects.done("topics").filter(event=self.scope.event, overridden=False, as_of__lte=timezone.now())
        return runs.filter(findings__missed_because="").defer("data").order_by("-as_of").first()

    @property
    def last_query(self) -> str:
        return self.scope.query_at(self.last_with_topics.as_of if self.last_with_topics else None)

    @cached_property
    def log_end(self) -> datetime | None:
        """Where the log stops, if that is before the window on show and no run has found topics there."""
        end, run, last = latest_moment(), self.scope.run, self.last_with_topics
        if not end or self.scope.moment or (last and last.as_of > end - last.window):
            return None
        return end if not run or end < run.as_of - run.window else None

    @property
    def log_end_stamp(self) -> str:
        return stamp(self.log_end) if self.log_end else ""
