"""The most read topics, articles and queries of a range of days."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.editor import exports
from portal.editor.choosing import PlaceFilter
from portal.editor.scope import Scope, scoped
from portal.editor.tables import wanted_table
from portal.mining.plans import latest_moment
from portal.mining.ranges import LONGEST_RANGE, leaders

DAY = timedelta(days=1)
_PRESETS = [(_("Today"), 0, 0), (_("Yesterday"), 1, 1), (_("7 days"), 6, 0), (_("30 days"), 29, 0)]


def _day(moment: datetime) -> date:
    return timezone.localdate(moment, timezone.get_default_timezone())


class RangeForm(forms.Form):
    """Days are the site's, so a link gives the same figures to everyone."""

    first = forms.DateField(label=_("From"), widget=forms.DateInput({"type": "date"}))
    last = forms.DateField(label=_("To"), widget=forms.DateInput({"type": "date"}))

    def clean(self) -> Any:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and not date(1970, 1, 2) <= first <= last < date(3000, 1, 1):
            raise forms.ValidationError(_("Choose a first day from 1970 on, and a last day that is not before it."))
        if first and last and last - first >= LONGEST_RANGE - DAY:
            raise forms.ValidationError(_("Choose at most 365 days."))

    def span(self) -> tuple[datetime, datetime]:
        zone = timezone.get_default_timezone()
        first, last = self.cleaned_data["first"], self.cleaned_data["last"]
        return datetime.combine(first, time(), zone), datetime.combine(last + DAY, time(), zone)


@scoped("topics")
def top(request: HttpRequest, scope: Scope) -> HttpResponse:
    today = _day(scope.moment - timedelta(seconds=1) if scope.moment else timezone.now())
    usual = {"first": today - 6 * DAY, "last": today}
    form = RangeForm({name: request.GET.get(name) or str(day) for name, day in usual.items()})
    place = PlaceFilter(request, scope)
    context: dict[str, Any] = {"scope": scope, "form": form, "chooser": place, "zone": timezone.get_default_timezone()}
    context["presets"] = [(label, str(today - back * DAY), str(today - to * DAY)) for label, back, to in _PRESETS]
    if form.is_valid():
        start, end = form.span()
        within = place.chosen("section") or "", place.chosen("source")
        found = leaders(start, end, scope.event, scope.top, *within, exact=bool(wanted_table(request)))
        if wanted_table(request):
            return exports.leaders(wanted_table(request), found)
        context |= {"leaders": found, "end": end, "then": scope.query_at(end if end < timezone.now() else None)}
        if not found.readers and (latest := latest_moment()) and latest < start:
            context["last_week"] = str(_day(latest) - 6 * DAY), str(_day(latest))
    return render(request, "editor/top.html", context)
