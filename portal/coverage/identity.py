"""Passing the ids of stories and themes from run to run."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, Generic, TypeVar

from detection.topics.identity import match
from portal.coverage.models.lasting import Lasting
from portal.mining.models import Run

L = TypeVar("L", bound=Lasting)
_BATCH = 900


def span_of(run: Run) -> timedelta:
    """How far back a run of stories or themes reads."""
    return max(timedelta(weeks=1), run.window)


def start_of(run: Run) -> datetime:
    return run.as_of - span_of(run)


class Succession(Generic[L]):
    """The lasting row of each of a run's groups. It only reads until `save`, so the run's transaction stays short.

    A replay of the past takes its ids from what later runs remembered, and leaves that as it is.
    """

    def __init__(self, model: type[L], run: Run, groups: Sequence[Sequence[int]]) -> None:
        self._rows, self._as_of = model._default_manager, run.as_of
        kind = {"event": run.event, "overridden": run.overridden}
        known = self._rows.filter(**kind, first_seen__lte=run.as_of, last_seen__gte=start_of(run))
        earlier = known.exclude(merged_into__isnull=False, last_seen__lte=run.as_of).in_bulk()
        matching = match({pk: row.members for pk, row in earlier.items()}, groups)
        self.heirs = [
            model(**kind, first_seen=run.as_of, last_seen=run.as_of) if pk is None else earlier[pk]
            for pk in matching.inherited
        ]
        self._ended = [(earlier[pk], self.heirs[place]) for pk, place in matching.merged.items()]
        self._changed: list[L] = []
        self._fields: set[str] = set()

    def remember(self, heir: L, **fields: Any) -> None:
        if self._is_current(heir) and any(getattr(heir, name) != value for name, value in fields.items()):
            vars(heir).update(fields)
            self._fields.update(fields)
            if heir.pk:
                self._changed.append(heir)

    def save(self) -> None:
        kept = [heir.pk for heir in self.heirs if heir.pk and self._is_current(heir)]
        for start in range(0, len(kept), _BATCH):
            self._rows.filter(pk__in=kept[start : start + _BATCH]).update(last_seen=self._as_of)
        self._rows.bulk_create([heir for heir in self.heirs if not heir.pk])
        # An upsert, because `bulk_update` builds a CASE for every value.
        self._rows.bulk_create(self._changed, update_conflicts=True, unique_fields=["id"], update_fields=self._fields)
        for ended, heir in self._ended:
            if self._is_current(ended) and self._is_current(heir):
                self._rows.filter(pk=ended.pk).update(merged_into=heir, last_seen=self._as_of)

    def _is_current(self, row: L) -> bool:
        return row.last_seen <= self._as_of and not row.merged_into_id
