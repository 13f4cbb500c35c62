from django.db import models
from django.utils.translation import gettext_lazy as _


class Source(models.Model):
    """A publication. One with an address is polled."""

    class Kind(models.TextChoices):
        FEED = "feed", _("Feed or news sitemap")
        MASTODON = "mastodon", _("Mastodon hashtag")

    name = models.CharField(_("name"), max_length=200, unique=True)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.FEED)
    address = models.CharField(_("address"), max_length=2048, blank=True)
    ours = models.BooleanField(_("ours"), default=True, help_text=_("Coverage sets our sources against the others."))
    monitor_only = models.BooleanField(
        _("monitor only"), default=False, help_text=_("Its articles count toward coverage and never reach readers.")
    )

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name
