"""What a run of paths counted. These rows can be deleted at any time: whoever asks next has them counted again."""

from django.db import models

from portal.mining.models import Run, Topic
from portal.navigation.models.trees import SiteTree


class PathResult(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="path_results")
    topic = models.ForeignKey(Topic, models.CASCADE, null=True, related_name="+")  # none for the run's whole scope
    data = models.JSONField()  # mirrors `detection.paths.journeys.Journeys`, with article ids for pages

    def __str__(self) -> str:
        return f"{self.topic or 'All'} in {self.run}"


class SectionReaders(models.Model):
    run = models.ForeignKey(Run, models.CASCADE, related_name="section_readers")
    tree = models.ForeignKey(SiteTree, models.CASCADE, related_name="+")
    changed = models.DateTimeField()  # the tree's, when it was counted
    readers = models.JSONField()  # [id, readers of that page or of any under it], for each page that has some

    def __str__(self) -> str:
        return f"{self.tree} in {self.run}"
