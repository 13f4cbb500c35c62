import secrets
from datetime import timedelta
from hashlib import sha256
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

_USE_NOTED_EVERY = timedelta(minutes=5)  # so that reading through the API is not a write each time


class Scope(models.TextChoices):
    SEARCH = "search", _("Search public articles")
    READ_RESULTS = "results:read", _("Read topics, other results, runs and events")
    READ_ARTICLES = "articles:read", _("Read all articles, monitor-only and withdrawn ones too")
    WRITE_ARTICLES = "articles:write", _("Add and update articles")
    WITHDRAW = "articles:withdraw", _("Withdraw and restore articles")
    WRITE_CLICKS = "clicks:write", _("Send searches and clicks")
    WRITE_POSTS = "posts:write", _("Send posts")
    CURATE = "topics:curate", _("Curate topics, block terms and undo decisions")
    WRITE_EVENTS = "events:write", _("Add and edit events")
    WRITE_SECTIONS = "sections:write", _("Move pages between sections, and ask for a crawl")


def _digest(secret: str) -> str:
    """A fast hash will do, since the secret is 256 random bits and no password."""
    return sha256(secret.encode()).hexdigest()


class Token(models.Model):
    """A key to the API. Its secret is shown once and never stored."""

    name = models.CharField(_("name"), max_length=100, unique=True, help_text=_("Who or what uses it."))
    scopes = models.JSONField(_("scopes"), default=list)
    expires = models.DateTimeField(_("expires"), null=True, blank=True, help_text=_("Left empty, never."))
    opening = models.CharField(_("starts with"), max_length=10, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    made = models.DateTimeField(_("made"), default=timezone.now, editable=False)
    last_used = models.DateTimeField(_("last used"), null=True, editable=False)

    class Meta:
        ordering = ["name"]
        verbose_name = _("API token")

    def __str__(self) -> str:
        return self.name

    def issue(self) -> str:
        """Save this token with a new secret, and return the secret."""
        secret = f"gs_{secrets.token_urlsafe(32)}"
        self.opening, self.digest = secret[:8], _digest(secret)
        self.save()
        return secret

    @classmethod
    def use(cls, secret: str) -> Self | None:
        """The unexpired token that has this secret."""
        token, now = cls.objects.filter(digest=_digest(secret)).first(), timezone.now()
        if token is None or (token.expires and token.expires <= now):
            return None
        if not token.last_used or token.last_used < now - _USE_NOTED_EVERY:
            cls.objects.filter(pk=token.pk).update(last_used=now)
        return token
