from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.articles.models import Event
from portal.mining.models.topics import Topic


class CurationQuerySet(models.QuerySet["Curation"]):
    def in_force(self) -> Self:
        """Oldest first, so that a later decision on the same thing wins."""
        return self.filter(undone=None).order_by("pk")


class Curation(models.Model):
    """An editor's decision. It is laid over stored results and changes none of them, so it can always be undone."""

    class Kind(models.TextChoices):
        RENAME = "rename", _("Renamed")
        MERGE = "merge", _("Merged")
        SPLIT = "split", _("Split")
        PIN = "pin", _("Pinned")
        HIDE = "hide", _("Hid")
        APPROVE = "approve", _("Approved for readers")
        ADD_ARTICLE = "add_article", _("Added an article")
        REMOVE_ARTICLE = "remove_article", _("Removed an article")
        BLOCK_TERM = "block_term", _("Blocked a term")
        MAKE_EVENT = "make_event", _("Made an event")
        PIN_TO_QUERY = "pin_to_query", _("Pinned an article to a query")
        ASSIGN = "assign", _("Assigned unmet demand")

    kind = models.CharField(_("kind"), max_length=20, choices=Kind)
    topic = models.ForeignKey(Topic, models.CASCADE, null=True, related_name="curations")
    other = models.ForeignKey(Topic, models.CASCADE, null=True, related_name="+")  # merged with `topic`
    event = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="+")  # made from `topic`
    text = models.CharField(_("text"), max_length=500, blank=True)  # a title, a term, a query or an assignee
    articles = models.JSONField(default=list)  # ids
    queries = models.JSONField(default=list)  # of the unmet demand that was assigned, normalised
    by = models.CharField(_("by"), max_length=150)  # a username, which outlives its account
    made = models.DateTimeField(_("made"), default=timezone.now)
    undone_by = models.CharField(_("undone by"), max_length=150, blank=True)  # empty if it cleared itself
    undone = models.DateTimeField(_("undone"), null=True)

    objects = CurationQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["kind", "text"], name="curation_text")]

    def __str__(self) -> str:
        return ": ".join(str(part) for part in (self.get_kind_display(), self.topic, self.other or self.text) if part)


class Mark(models.Model):
    """An editor's verdict on a topic or on one of its articles, with the score that it had then."""

    topic = models.ForeignKey(Topic, models.CASCADE, related_name="marks")
    article = models.BigIntegerField(_("article"), default=0)  # 0 for the topic itself
    right = models.BooleanField(_("right"))
    score = models.FloatField(_("score"))  # the topic's confidence, or the article's probability
    by = models.CharField(_("by"), max_length=150)
    made = models.DateTimeField(_("made"), auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["topic", "article"], name="one_mark_each")]

    def __str__(self) -> str:
        return f"{self.topic}: {_('right') if self.right else _('wrong')}"
