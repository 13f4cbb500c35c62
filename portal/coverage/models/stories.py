from django.db import models
from django.utils.translation import gettext_lazy as _

from portal.articles.models import Article
from portal.coverage.models.lasting import Lasting, Sighting


class Story(Lasting):
    """Articles about one happening, grouped by their text alone."""

    born = models.FloatField(null=True, editable=False)  # when its first article was published, in epoch seconds
    base = models.FloatField(null=True, editable=False)  # its weight then, which is 100 on its index
    earlier = models.JSONField(default=list, editable=False)  # its first articles, once runs no longer read them

    class Meta:
        verbose_name_plural = _("stories")


class StoryFinding(Sighting):
    """A story as one run saw it."""

    story = models.ForeignKey(Story, models.CASCADE, related_name="findings")
    index = models.JSONField()  # at each step from its birth; the last is its index now
    articles = models.JSONField()  # ids, the most central first
    reprints = models.JSONField()  # [a reprint's id, its original's]
    phrases = models.JSONField()
    terms = models.TextField()  # the commonest stems of its headlines, between spaces
    ours = models.PositiveIntegerField()  # this and the next two as in `detection.coverage.verdicts.Balance`
    exposed = models.PositiveIntegerField()
    theirs = models.PositiveIntegerField()
    rivals = models.JSONField()  # ids of the other sources that carry it, the earliest first

    def __str__(self) -> str:
        return f"story {self.story_id} in run {self.run_id}"


class Arrival(models.Model):
    """An article placed in a story of the site since the last run, which will have the last word."""

    article = models.OneToOneField(Article, models.CASCADE, related_name="+")
    story = models.ForeignKey(Story, models.CASCADE, related_name="arrivals")

    def __str__(self) -> str:
        return f"article {self.article_id} in story {self.story_id}"
