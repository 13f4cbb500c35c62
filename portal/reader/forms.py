"""A search as its address gives it."""

from datetime import date, datetime, time, timedelta
from functools import cached_property
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from detection.text.analyser import normalise_query, tidy
from portal.articles.models import Event
from portal.mining.decisions import pinned_articles
from portal.mining.public import PublicTopic, episodes
from portal.reader.choices import Choices, current_choices
from portal.search.finding import Asked

PERIODS = {
    "day": (_("Past 24 hours"), timedelta(days=1)),
    "week": (_("Past week"), timedelta(days=7)),
    "month": (_("Past month"), timedelta(days=31)),
    "year": (_("Past year"), timedelta(days=366)),
}


class Text(forms.Field):
    """Control characters are left out, where Django would refuse them."""

    def to_python(self, value: Any) -> str:
        return tidy(value or "")


def _id(label: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=1, max_value=2**62)


class SearchForm(forms.Form):
    q = Text(required=False)
    source = _id(_("Source"))
    event = _id(_("Event"))
    episode = _id(_("Episode"))
    place = Text(required=False)
    subject = Text(required=False)
    period = forms.ChoiceField(label=_("Period"), required=False, choices=[(name, name) for name in PERIODS])
    since = forms.DateField(label=_("From"), required=False)
    until = forms.DateField(label=_("To"), required=False)
    order = forms.ChoiceField(label=_("Order"), required=False, choices=[("newest", "newest")])
    page = _id(_("Page"))

    @cached_property
    def choices(self) -> Choices:
        return current_choices()

    @cached_property
    def event_chosen(self) -> Event | None:
        pk = self.cleaned_data.get("event")
        return Event.objects.filter(pk=pk).first() if pk else None

    @cached_property
    def episodes(self) -> list[PublicTopic]:
        return episodes(self.event_chosen) if self.event_chosen else []

    @cached_property
    def episode_chosen(self) -> PublicTopic | None:
        return next((one for one in self.episodes if one.id == self.cleaned_data.get("episode")), None)

    @property
    def is_narrowed(self) -> bool:
        return any(value for name, value in self.cleaned_data.items() if name not in ("q", "order", "page"))

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("event") and not self.event_chosen:
            self.add_error("event", _("There is no such event."))
        elif given.get("episode") and not self.episode_chosen:
            self.add_error("episode", _("That episode is no longer listed."))
        for name in ("since", "until"):
            if given.get(name) and not 1000 < given[name].year < 9000:
                self.add_error(name, _("Write the year with four digits."))
        if given.get("since") and given.get("until") and given["until"] < given["since"]:
            self.add_error("until", _("This is before the first day."))

    def asked(self) -> Asked:
        given = self.cleaned_data
        since = _midnight(given["since"]) if given["since"] else None
        if given["period"] and not (since or given["until"]):
            since = timezone.now() - PERIODS[given["period"]][1]
        return Asked(
            query=given["q"],
            sources=[given["source"]] if given["source"] else (),
            since=since,
            until=_midnight(given["until"] + timedelta(days=1)) if given["until"] else None,
            event=self.event_chosen,
            among=[article.pk for article in self.episode_chosen.articles] if self.episode_chosen else None,
            place=given["place"],
            subject=given["subject"],
            newest=bool(given["order"]),
            pinned=pinned_articles(given["q"]) if normalise_query(given["q"]) in self.choices.pinned else (),
        )


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_current_timezone())
