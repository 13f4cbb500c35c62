from datetime import datetime, time

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.base.models import Singleton


class AlertSettings(Singleton):
    portal_address = models.URLField(
        _("this portal’s address"), blank=True, help_text=_("For the links in messages: https://search.news.example.")
    )
    watched_terms = models.TextField(
        _("watched terms"),
        blank=True,
        help_text=_("One a line. Any topic or unmet demand that mentions one is announced, whatever its size."),
    )
    share = models.PositiveSmallIntegerField(
        _("share of readers"),
        default=15,
        help_text=_("A growing topic is announced once this percentage of the last two hours’ readers have read it."),
    )
    fewest_readers = models.PositiveIntegerField(
        _("fewest readers"), default=10, help_text=_("For a growing topic in those two hours, and for unmet demand.")
    )
    digest_time = models.TimeField(_("time of the digest"), default=time(7), help_text=_("In the site’s time zone."))

    class Meta:
        verbose_name = verbose_name_plural = _("alert settings")


class Destination(models.Model):
    name = models.CharField(_("name"), max_length=100)
    address = models.CharField(
        _("address"),
        max_length=2000,
        help_text=_(
            "Mail: mailtos://USER:PASSWORD@news.example?smtp=smtp.news.example&amp;to=desk@news.example. "
            "Slack: the incoming webhook’s URL. Any other https:// address is sent JSON."
        ),
    )
    alerts = models.BooleanField(_("gets alerts"), default=True)
    digest = models.BooleanField(_("gets the morning digest"), default=False)
    quiet_from = models.TimeField(
        _("quiet from"), null=True, blank=True, help_text=_("In the site’s time zone. Alerts wait, then come together.")
    )
    quiet_until = models.TimeField(_("quiet until"), null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if (self.quiet_from is None) != (self.quiet_until is None):
            raise ValidationError(_("Give both ends of the quiet hours, or neither."))

    def is_quiet(self, moment: datetime) -> bool:
        if self.quiet_from is None or self.quiet_until is None:
            return False
        clock = moment.astimezone(timezone.get_default_timezone()).time()
        if self.quiet_from <= self.quiet_until:
            return self.quiet_from <= clock < self.quiet_until
        return not self.quiet_until <= clock < self.quiet_from


class Alert(models.Model):
    """Something that was announced. Its unique key is what keeps it from being announced again."""

    class Kind(models.TextChoices):
        GROWING = "growing", _("Growing")
        WATCHED = "watched", _("Watched term")
        UNMET = "unmet", _("Unmet demand")
        DIGEST = "digest", _("Morning digest")

    key = models.CharField(max_length=100, unique=True, editable=False)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind)
    title = models.TextField(_("title"))
    body = models.TextField(_("body"))
    queries = models.JSONField(default=list, editable=False)  # of unmet demand, normalised
    raised = models.DateTimeField(_("raised"), db_index=True)

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.title}"


class Delivery(models.Model):
    alert = models.ForeignKey(Alert, models.CASCADE, related_name="deliveries")
    destination = models.ForeignKey(Destination, models.CASCADE, related_name="deliveries")
    due = models.DateTimeField(_("next try"), null=True, db_index=True)  # none once sent, given up, or being sent
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    sent = models.DateTimeField(_("sent"), null=True)
    error = models.TextField(_("error"), blank=True)

    class Meta:
        verbose_name_plural = _("deliveries")

    def __str__(self) -> str:
        return f"{self.alert} → {self.destination}"
