"""What an editor is looking at: the site or an event, a moment, and how many. It all lives in the URL."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cached_property, wraps
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.articles.models import Event
from portal.base.roles import Role, View, allow
from portal.base.times import parse_moment
from portal.mining.models import Run, Tuning

MOST = 200
_PICKED = re.compile(r"[\d-]{10}T[\d:]+")  # what the picker sends: a time with no zone
_STRIDE = timedelta(hours=1)
_PATIENCE = timedelta(minutes=5)  # beyond two intervals, before mining counts as stopped


def stamp(moment: datetime) -> str:
    """A moment as a URL carries it: in UTC, so that a link means the same to a colleague in another zone."""
    whole = moment + timedelta(microseconds=-moment.microsecond % 1_000_000)  # a run at that very moment still shows
    return f"{timezone.localtime(whole, timezone.get_fixed_timezone(0)):%Y-%m-%dT%H:%M:%S}Z".replace(":00Z", "Z")


def _first_stamp(runs: QuerySet[Run] | None) -> str:
    first = None if runs is None else runs.values_list("as_of", flat=True).first()
    return stamp(first) if first else ""


class MomentField(forms.Field):
    widget = forms.DateTimeInput({"type": "datetime-local"})

    def to_python(self, value: Any) -> datetime | None:
        try:
            return parse_moment(value, timezone.get_current_timezone()) if value else None
        except ValueError as error:
            raise forms.ValidationError(str(error), code="invalid") from None

    def prepare_value(self, value: Any) -> str | None:
        try:
            moment = self.to_python(value)
        except forms.ValidationError:
            return None
        return f"{timezone.localtime(moment):%Y-%m-%dT%H:%M:%S}".removesuffix(":00") if moment else None


class ScopeForm(forms.Form):
    event = forms.ModelChoiceField(Event.objects.all(), label=_("Scope"), empty_label=_("Whole site"), required=False)
    at = MomentField(label=_("Go back to"), required=False)
    n = forms.IntegerField(label=_("Top"), min_value=1, max_value=MOST, required=False)


class Scope:
    """A choice that cannot be read is reported on the page, which falls back to its default."""

    def __init__(self, request: HttpRequest, analysis: str, top: int) -> None:
        self.analysis = analysis
        self.awaiting = "mining" in request.GET  # the editor has just asked for this moment to be mined
        self.form = ScopeForm(request.GET)
        self.form.fields["n"].widget.attrs["placeholder"] = top
        self.form.is_valid()
        self.event: Event | None = self.form.cleaned_data.get("event")
        self.moment: datetime | None = self.form.cleaned_data.get("at")
        self.top: int = self.form.cleaned_data.get("n") or top

    @cached_property
    def run(self) -> Run | None:
        return Run.objects.on_show(self.analysis, self.event, self.moment)

    @cached_property
    def query(self) -> str:
        """What a link to another page needs to keep the event and the moment."""
        return self.query_at(self.moment)

    def query_at(self, moment: datetime | None) -> str:
        chosen = {"event": self.event and self.event.pk, "at": moment and stamp(moment)}
        encoded = urlencode({name: value for name, value in chosen.items() if value}, safe=":")
        return f"?{encoded}" if encoded else ""

    @cached_property
    def earlier(self) -> str:
        """The stamp of the last run that is an hour or more before the one on show."""
        runs = self._runs.filter(as_of__lte=self.run.as_of - _STRIDE).order_by("-as_of") if self.run else None
        return _first_stamp(runs)

    @cached_property
    def later(self) -> str:
        after = self.moment and (self.run.as_of + _STRIDE if self.run else self.moment)
        return _first_stamp(
            self._runs.filter(as_of__range=(after, timezone.now())).order_by("as_of") if after else None
        )

    @property
    def _runs(self) -> QuerySet[Run]:
        return Run.objects.done(self.analysis).filter(event=self.event, overridden=False)

    @cached_property
    def failure(self) -> Run | None:
        """A failed run that is newer than the one on show."""
        runs = Run.objects.filter(analysis=self.analysis, event=self.event, overridden=False, status=Run.Status.FAILED)
        if self.run:
            runs = runs.filter(as_of__gte=self.run.as_of, stored__gt=self.run.stored)
        return None if self.moment else runs.order_by("-stored").first()

    @cached_property
    def stopped(self) -> datetime | None:
        """When the schedule last ran, if that is too long ago. Topics are its pulse: the rest wait for new data."""
        runs = Run.objects.filter(analysis="topics", event=None, scheduled=True).order_by("-as_of")
        last = None if self.moment else runs.values_list("stored", flat=True).first()
        return last if last and timezone.now() - last > self._overdue else None

    @cached_property
    def live(self) -> bool:
        return bool(self.run and not self.moment and timezone.now() - self.run.as_of <= self._overdue)

    @property
    def unmined(self) -> bool:
        """Whether the chosen moment is past, and has no run near it."""
        if not self.moment or self.moment > timezone.now():
            return False
        return not self.run or self.moment - self.run.as_of > self._overdue

    @cached_property
    def _overdue(self) -> timedelta:
        return 2 * Tuning.load().interval + _PATIENCE


def scoped(analysis: str, top: int = 20) -> Callable[[View], View]:
    """For an editors' view `(request, scope, ...)` of the runs of `analysis`. Put `scope` in the template's context."""

    def decorate(view: View) -> View:
        @allow(Role.EDITOR)
        @wraps(view)
        def scoped_view(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
            scope = Scope(request, analysis, top)
            if scope.moment and _PICKED.fullmatch(request.GET["at"]):
                shareable = request.GET.copy()
                shareable["at"] = stamp(scope.moment)
                return redirect(f"{request.path}?{shareable.urlencode(safe=':')}")
            return view(request, scope, **kwargs)

        return scoped_view

    return decorate
