from django.db import models
from django.utils.translation import gettext_lazy as _


class Reason(models.TextChoices):
    """Why something was not counted."""

    HEAD = "head", _("HEAD request")
    PREFETCH = "prefetch", _("Prefetch")
    CRAWLER = "crawler", _("Crawler")
    PREVIEW = "preview", _("Link preview")
    STAFF = "staff", _("Editor or admin")
    STAFF_NETWORK = "staff_network", _("Newsroom network")
    OPTED_OUT = "opted_out", _("Opted out")
    PRIVACY_SIGNAL = "privacy_signal", _("Global Privacy Control")
    FOREIGN_HOST = "foreign_host", _("Not one of your hosts")
    UNKNOWN_ARTICLE = "unknown_article", _("Unknown article")
    MALFORMED = "malformed", _("Malformed event")
    THROTTLED = "throttled", _("Too many requests")
    NOT_STORED = "not_stored", _("Could not be stored")
    ASSET = "asset", _("Image, script or other asset")
    ERROR = "error", _("Error or redirect")


class Drop(models.Model):
    """How many searches, clicks and views were not counted on one day for one reason."""

    day = models.DateField(_("day"))
    reason = models.CharField(_("reason"), max_length=20, choices=Reason)
    count = models.PositiveBigIntegerField(_("count"), default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "reason"], name="drop_day_reason")]

    def __str__(self) -> str:
        return f"{self.get_reason_display()} on {self.day}"
