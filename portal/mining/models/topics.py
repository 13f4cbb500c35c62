from django.db import models
from django.utils.translation import gettext_lazy as _

from portal.articles.models import Event
from portal.mining.models.runs import Run


class Topic(models.Model):
    """What lasts of a topic from run to run. Its id passes only between runs of one scope, method and kind."""

    event = models.ForeignKey(Event, models.CASCADE, null=True, blank=True, related_name="topics")
    method = models.CharField(max_length=20)
    overridden = models.BooleanField(default=False)
    title = models.TextField(_("title"))  # as last mined
    first_seen = models.DateTimeField(_("first seen"))
    last_seen = models.DateTimeField(_("last seen"), db_index=True)
    articles = models.JSONField(default=list)  # the ids by which a later run knows it again
    attention = models.JSONField(default=list)  # [start in epoch seconds, readers] for each hour with any
    merged_into = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="absorbed")
    merged_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.title

    def successor(self) -> "Topic":
        """The topic that this one lives on in: itself, unless it was merged."""
        return self.merged_into.successor() if self.merged_into else self


class Finding(models.Model):
    """A topic, or a near miss, as one run saw it. The JSON fields mirror `detection.topics.results`."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="findings")
    topic = models.ForeignKey(Topic, models.CASCADE, null=True, related_name="findings")  # none for a near miss
    rank = models.PositiveIntegerField()  # from 1; near misses follow the topics
    missed_because = models.CharField(max_length=40, blank=True)
    title = models.TextField()
    category = models.CharField(max_length=200, blank=True)
    score = models.FloatField()
    confidence = models.FloatField()
    readers = models.PositiveIntegerField()
    # The most on one calendar day. Pseudonyms change at midnight, so only this many are surely different people.
    readers_in_a_day = models.PositiveIntegerField(default=0)
    stage = models.CharField(max_length=20, blank=True)
    likely_hot = models.BooleanField(default=False)
    seed = models.BigIntegerField()  # an article's id
    articles = models.JSONField()  # [{article, probability, readers, reprint_of}], and `query` for a bare one
    queries = models.JSONField()  # [{query, readers}]
    phrases = models.JSONField(default=list)
    angles = models.JSONField(default=list)  # [{title, articles, readers}]
    signals = models.JSONField(default=list)  # [{name, value}]
    channels = models.JSONField(default=dict)  # readers by the value of their `Channel`, as text
    series = models.JSONField()  # readers in each bucket between `run.data["edges"]`
    history = models.JSONField()  # readers in each step between `run.data["history_edges"]`
    stages = models.JSONField(default=list)  # [first step, stage] for each change of stage in `history`

    class Meta:
        ordering = ["rank"]

    def __str__(self) -> str:
        return self.title
