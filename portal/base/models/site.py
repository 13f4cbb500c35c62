import ipaddress
import re
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from detection.text.languages import LANGUAGES


class Singleton(models.Model):
    """Settings that an admin edits: one row, read afresh by whatever needs it, so no change needs a restart."""

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(self._meta.verbose_name).capitalize()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.pk = 1
        super().save(*args, **kwargs)

    @classmethod
    def load(cls) -> Self:
        return cls._default_manager.filter(pk=1).first() or cls()


def entries(text: str) -> list[str]:
    """The items of a list typed with new lines, spaces or commas between them."""
    return text.replace(",", " ").lower().split()


def validate_hosts(text: str) -> None:
    for host in entries(text):
        if not re.fullmatch(r"[\w.-]+|[0-9a-f]*:[0-9a-f]*:[0-9a-f:]*", host):
            raise ValidationError(_("Write %(host)s as a host name alone: news.example."), params={"host": host})


def validate_networks(text: str) -> None:
    for network in entries(text):
        try:
            ipaddress.ip_network(network, strict=False)
        except ValueError:
            message = _("%(network)s is not an address or a range such as 192.0.2.0/24.")
            raise ValidationError(message, params={"network": network}) from None


class Site(Singleton):
    name = models.CharField(_("name"), max_length=80, default="Groundswell", help_text=_("Heads the readers' pages."))
    language = models.CharField(
        _("language"),
        max_length=20,
        blank=True,
        choices=[(name, name.capitalize()) for name in LANGUAGES],
        help_text=_("For stemming. Left empty, it is recognised from the articles. Chinese needs no setting."),
    )
    hosts = models.TextField(
        _("own hosts"),
        blank=True,
        validators=[validate_hosts],
        help_text=_("The hosts of your news site, one a line. The tracker accepts pages on these only."),
    )
    search_parameters = models.CharField(
        _("search parameters"),
        max_length=200,
        default="q, s, query, search",
        help_text=_("The URL parameters in which your site's own search carries the query."),
    )
    staff_networks = models.TextField(
        _("newsroom networks"),
        blank=True,
        validators=[validate_networks],
        help_text=_("Addresses or ranges, one a line, whose visits are not counted."),
    )
    private_hosts = models.TextField(
        _("private hosts that may be fetched"),
        blank=True,
        validators=[validate_hosts],
        help_text=_("Feeds and pages at private addresses are refused unless their host is listed here."),
    )
    identity_days = models.PositiveIntegerField(
        _("days to keep identities"),
        default=30,
        validators=[MinValueValidator(1)],
        help_text=_("After this, who searched or clicked is removed from the log. Counts and topics stay."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
