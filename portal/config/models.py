from django.db import models


class Pulse(models.Model):
    """When a job last went all the way from beat, through a queue, to a worker."""

    queue = models.CharField(max_length=20, primary_key=True)
    time = models.DateTimeField()

    def __str__(self) -> str:
        return self.queue
