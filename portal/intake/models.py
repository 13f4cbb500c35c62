"""Uploads wait in rows, since the worker that imports one may be on another host."""

from datetime import timedelta
from typing import Any

from django.db import models
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.activity.signals import reader_erased

KEPT_FOR = timedelta(days=1)  # a log holds addresses and names


class Upload(models.Model):
    class Kind(models.TextChoices):
        CLICKS = "clicks", _("Searches and clicks")
        ARTICLES = "articles", _("Articles")
        POSTS = "posts", _("Short posts")

    class State(models.TextChoices):
        ARRIVING = "arriving", _("Arriving")
        CHECKING = "checking", _("Making the preview")
        READY = "ready", _("Previewed, not yet imported")
        IMPORTING = "importing", _("Importing")
        DONE = "done", _("Imported")
        FAILED = "failed", _("Failed")

    BUSY = (State.CHECKING, State.IMPORTING)

    kind = models.CharField(_("holds"), max_length=10, choices=Kind)
    files = models.JSONField(default=list)  # a name and a size for each
    options = models.JSONField(default=dict)
    state = models.CharField(_("state"), max_length=10, choices=State, default=State.ARRIVING)
    attempts = models.PositiveSmallIntegerField(default=0)  # at the job in hand
    share_done = models.FloatField(default=0)
    result = models.JSONField(default=dict)
    made = models.DateTimeField(_("uploaded"), default=timezone.now)

    class Meta:
        ordering = ["-made"]

    def __str__(self) -> str:
        return ", ".join(name for name, _size in self.files)


class Piece(models.Model):
    """Bytes of an upload's file of that number or, with none, of its rejected rows."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="pieces")
    file = models.PositiveSmallIntegerField(null=True)
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"piece of upload {self.upload_id}"


@receiver(reader_erased)
def _forget_uploads(**kwargs: Any) -> None:
    """Their rejected rows may name the reader."""
    Upload.objects.filter(state=Upload.State.DONE).delete()
