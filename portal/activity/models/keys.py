import secrets

from django.db import models


def _random_key() -> str:
    return secrets.token_hex(32)


class Secret(models.Model):
    """A hash key or a day's salt. It is a row so that every host uses the same one."""

    name = models.CharField(max_length=40, primary_key=True)
    value = models.CharField(max_length=64, default=_random_key)
    expires = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class Tombstone(models.Model):
    """The identity of an erased row, which no import may bring back."""

    identity = models.BigIntegerField(primary_key=True)

    def __str__(self) -> str:
        return str(self.identity)
