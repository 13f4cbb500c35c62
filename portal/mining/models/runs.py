from datetime import datetime
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.articles.models import Event
from portal.base.fields import SpanField


class RunQuerySet(models.QuerySet["Run"]):
    def done(self, analysis: str) -> Self:
        return self.filter(analysis=analysis, status=Run.Status.DONE)

    def on_show(self, analysis: str, event: Event | None = None, moment: datetime | None = None) -> "Run | None":
        """The run that editors see for a scope at `moment`, by default now. Never an experiment."""
        runs = self.done(analysis).filter(event=event, overridden=False, as_of__lte=moment or timezone.now())
        return runs.order_by("-as_of", "-pk").first()


class Run(models.Model):
    """One pass of one analysis over the site or an event, as of a moment. It is stored whole or not at all."""

    class Status(models.TextChoices):
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")

    analysis = models.CharField(_("analysis"), max_length=20)
    event = models.ForeignKey(Event, models.CASCADE, null=True, blank=True, related_name="runs")
    method = models.CharField(_("method"), max_length=20)
    as_of = models.DateTimeField(_("as of"))
    overridden = models.BooleanField(_("experiment"), default=False, help_text=_("It overrode the admin's tuning."))
    scheduled = models.BooleanField(_("scheduled"), default=False)
    window = SpanField(_("window"))
    bucket = SpanField(_("bucket"))
    seed_threshold = models.FloatField(_("seed threshold"))
    probability_threshold = models.FloatField(_("probability threshold"))
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.DONE)
    error = models.TextField(_("error"), blank=True)
    seconds = models.FloatField(_("seconds taken"), default=0)
    stored = models.DateTimeField(_("stored"), default=timezone.now)
    fingerprint = models.CharField(max_length=200, blank=True, editable=False)  # of the data that it read
    data = models.JSONField(default=dict, editable=False)  # each analysis documents its own

    objects = RunQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["analysis", "event", "as_of"], name="run_lookup")]

    def __str__(self) -> str:
        return f"{self.analysis} of {self.event or 'the site'} as of {self.as_of:%Y-%m-%d %H:%M %Z}"
