from datetime import timedelta, tzinfo
from typing import Any, Self
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.articles.addresses import url_key
from portal.base.fields import SpanField

FAILURES_UNTIL_BROKEN = 3
LATE = timedelta(minutes=10)


def validate_address(address: str) -> None:
    try:
        url_key(address)
    except ValueError:
        raise ValidationError(_("Give an address that starts with http:// or https://.")) from None


def validate_zone(name: str) -> None:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValidationError(_("Give the name of a time zone, such as Europe/Berlin.")) from None


def validate_interval(interval: timedelta) -> None:
    if not timedelta(minutes=1) <= interval <= timedelta(days=7):
        raise ValidationError(_("Choose from a minute (1m) to a week (7d)."))


class SourceQuerySet(models.QuerySet["Source"]):
    def polled(self) -> Self:
        return self.filter(paused=False).exclude(address="")

    def due(self) -> Self:
        return self.polled().filter(next_poll__lte=timezone.now())


class Source(models.Model):
    """A publication. One with an address is polled."""

    class Kind(models.TextChoices):
        FEED = "feed", _("Feed or news sitemap")
        MASTODON = "mastodon", _("Mastodon hashtag")

    class Health(models.TextChoices):
        UNPOLLED = "unpolled", _("No address")
        PAUSED = "paused", _("Paused")
        WAITING = "waiting", _("Not polled yet")
        HEALTHY = "healthy", _("Healthy")
        LATE = "late", _("Overdue: is the worker running?")
        FAILING = "failing", _("Failing")
        BROKEN = "broken", _("Broken")

    name = models.CharField(_("name"), max_length=200, unique=True)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.FEED)
    address = models.CharField(
        _("address"),
        max_length=2048,
        blank=True,
        validators=[validate_address],
        help_text=_("A feed, a news sitemap, or a home page whose feed is then found."),
    )
    ours = models.BooleanField(_("ours"), default=True, help_text=_("Coverage sets our sources against the others."))
    monitor_only = models.BooleanField(
        _("monitor only"), default=False, help_text=_("Its articles count toward coverage and never reach readers.")
    )
    full_text = models.BooleanField(
        _("fetch full text"), default=False, help_text=_("Fetch each new article's page, for a feed of summaries.")
    )
    time_zone = models.CharField(
        _("time zone"),
        max_length=60,
        blank=True,
        validators=[validate_zone],
        help_text=_("For dates that give none, as in Asia/Shanghai. Left empty, the site's."),
    )
    interval = SpanField(_("poll every"), default=timedelta(minutes=5), validators=[validate_interval])
    paused = models.BooleanField(_("paused"), default=False)

    next_poll = models.DateTimeField(_("next poll"), default=timezone.now, editable=False)
    last_poll = models.DateTimeField(_("last poll"), null=True, editable=False)
    last_success = models.DateTimeField(_("last success"), null=True, editable=False)
    last_news = models.DateTimeField(_("last brought something new"), null=True, editable=False)
    failures = models.PositiveIntegerField(_("failures in a row"), default=0, editable=False)
    outcome = models.TextField(_("last outcome"), blank=True, editable=False)
    memory = models.JSONField(default=dict, editable=False)  # what its poller keeps from one poll to the next

    objects = SourceQuerySet.as_manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        before = Source.objects.filter(pk=self.pk).first() if self.pk else None
        if before and before.reading != self.reading:
            self.memory, self.failures, self.next_poll = {}, 0, timezone.now()
        elif before and self.interval < before.interval and not self.failures:
            self.next_poll = min(self.next_poll, timezone.now() + self.interval)
        super().save(*args, **kwargs)
        if before and before.monitor_only != self.monitor_only:
            self.articles.follow(self)

    @property
    def reading(self) -> dict[str, Any]:
        """The settings that decide what a poll stores. When one changes, the source is read afresh."""
        return {name: getattr(self, name) for name in ("kind", "address", "time_zone", "full_text")}

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.time_zone) if self.time_zone else timezone.get_default_timezone()

    @property
    def health(self) -> Health:
        if not self.address:
            return self.Health.UNPOLLED
        if self.paused:
            return self.Health.PAUSED
        if self.next_poll < timezone.now() - LATE:
            return self.Health.LATE
        if self.failures:
            return self.Health.BROKEN if self.failures >= FAILURES_UNTIL_BROKEN else self.Health.FAILING
        return self.Health.HEALTHY if self.last_poll else self.Health.WAITING
