from django.db import models

from portal.coverage.models.lasting import Lasting, Sighting


class Theme(Lasting):
    """What a stream of short posts keeps talking about."""


class ThemeFinding(Sighting):
    """A theme as one run saw it."""

    theme = models.ForeignKey(Theme, models.CASCADE, related_name="findings")
    words = models.JSONField()
    size = models.PositiveIntegerField()  # posts
    engagement = models.FloatField()  # their likes, comments and reposts
    leading = models.JSONField()  # ids of posts
    series = models.JSONField()  # posts in each step
    chapters = models.JSONField()  # as `detection.themes.wording.Chapter`

    def __str__(self) -> str:
        return f"theme {self.theme_id} in run {self.run_id}"
