from django.db import models
from django.utils import timezone

from portal.articles.models.sources import Source


class Post(models.Model):
    """A short post from a social network."""

    identity = models.BigIntegerField(unique=True, editable=False)
    time = models.DateTimeField(db_index=True)
    text = models.TextField()
    author = models.CharField(max_length=200, blank=True)
    url = models.CharField("URL", max_length=2048, blank=True)
    likes = models.PositiveBigIntegerField(default=0)
    reposts = models.PositiveBigIntegerField(default=0)
    comments = models.PositiveBigIntegerField(default=0)
    followers = models.PositiveBigIntegerField(default=0)
    source = models.ForeignKey(Source, models.SET_NULL, null=True, blank=True, related_name="posts")
    stored = models.DateTimeField(default=timezone.now, db_index=True, editable=False)

    def __str__(self) -> str:
        return self.text[:80]
