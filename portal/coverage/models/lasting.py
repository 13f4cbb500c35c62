"""What stories and themes have in common: an id that lasts from run to run, and a row for each run that saw them."""

from typing import Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from portal.articles.models import Event
from portal.mining.models import Run


class Lasting(models.Model):
    """Its id passes only between runs of one scope, and never between an experiment and a real run."""

    event = models.ForeignKey(Event, models.CASCADE, null=True, blank=True, related_name="+")
    overridden = models.BooleanField(_("experiment"), default=False)
    title = models.TextField(_("title"))  # as last seen
    first_seen = models.DateTimeField(_("first seen"))
    last_seen = models.DateTimeField(_("last seen"), db_index=True)
    members = models.JSONField(default=list, editable=False)  # the articles or posts by which a later run knows it
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    merged_into_id: int | None

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.title

    def successor(self) -> Self:
        """The one that it lives on in: itself, unless it was merged."""
        heir: Any = self.merged_into
        return heir.successor() if heir else self


class Sighting(models.Model):
    """Steps are those between `run.data["edges"]`."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="%(class)ss")
    rank = models.PositiveIntegerField()  # from 1
    weight = models.FloatField()
    stage = models.CharField(max_length=20)
    stages = models.JSONField()  # [first step, stage] for each change of stage
    likely_hot = models.BooleanField()

    class Meta:
        abstract = True
        ordering = ["rank"]
