from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from portal.articles.models.articles import Article
from portal.base.fields import SpanField

SHORTEST_SPAN, LONGEST_SPAN = timedelta(hours=1), timedelta(days=31)


def validate_span(span: timedelta) -> None:
    if not SHORTEST_SPAN <= span <= LONGEST_SPAN:
        raise ValidationError(_("Choose from an hour (1h) to a month (31d)."))


class Event(models.Model):
    """A long-running affair. It scopes search and mining, and its topics are its episodes."""

    name = models.CharField(_("name"), max_length=200, unique=True)
    query = models.CharField(
        _("search"),
        max_length=1000,
        help_text=_(
            "An article belongs if it has all of these words. Put commas between alternatives: "
            "harbour fire, dock blaze."
        ),
    )
    starts = models.DateTimeField(_("starts"))
    ends = models.DateTimeField(_("ends"), null=True, blank=True, help_text=_("Leave empty while it goes on."))
    window = SpanField(
        _("window"),
        null=True,
        blank=True,
        validators=[validate_span],
        help_text=_("How far back attention counts, from 1h to 31d. Left empty, the whole event, up to 31d."),
    )
    bucket = SpanField(
        _("bucket"),
        null=True,
        blank=True,
        validators=[validate_span],
        help_text=_("The step of its charts and of the burst measure, from 1h to 31d. Left empty, the site's."),
    )
    articles = models.ManyToManyField(Article, related_name="events", editable=False)
    edited = models.DateTimeField(auto_now=True)
    matched = models.DateTimeField(null=True, editable=False)  # when `articles` was last brought up to date

    class Meta:
        ordering = ["-starts"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.starts and self.ends and self.ends <= self.starts:
            raise ValidationError({"ends": _("An event ends after it starts.")})
        if self.window and self.bucket and self.bucket > self.window:
            raise ValidationError({"bucket": _("A bucket cannot be longer than the window.")})
