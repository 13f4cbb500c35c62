from collections.abc import Iterable
from datetime import UTC, timedelta
from typing import Any

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.activity.models.rollups import hour_of, log_rewritten
from portal.articles.models import Article

LONGEST_QUERY = 500
LIVE = timedelta(minutes=1)  # a new row that is younger than this is in no hour that is ready to be rolled up
TYPING_PAUSE = timedelta(seconds=5)  # a search that is extended this soon was only on its way to the next


class Channel(models.IntegerChoices):
    UNKNOWN = 0, _("Unknown")
    SITE_SEARCH = 1, _("Site search")
    INTERNAL = 2, _("Internal link")
    SEARCH_ENGINE = 3, _("Search engine")
    SOCIAL = 4, _("Social")
    CAMPAIGN = 5, _("Campaign")
    DIRECT = 6, _("Direct")
    TRENDING = 7, _("Trending box")  # our own doing, so never mined
    REFERRAL = 8, _("Another site")


class ActionQuerySet(models.QuerySet):
    """Each write drops the rollups that it outdates."""

    def hours(self) -> list[int]:
        return list(map(hour_of, self.datetimes("time", "hour", tzinfo=UTC)))

    @transaction.atomic
    def update(self, **kwargs: Any) -> int:
        log_rewritten([*self.hours(), *([hour_of(kwargs["time"])] if "time" in kwargs else [])])
        return super().update(**kwargs)

    @transaction.atomic
    def delete(self) -> tuple[int, dict[str, int]]:
        log_rewritten(self.hours())
        return super().delete()

    def bulk_create(self, objs: Iterable[Any], *args: Any, **kwargs: Any) -> list[Any]:
        objs, settled = list(objs), timezone.now() - LIVE
        with transaction.atomic(savepoint=False):
            log_rewritten(hour_of(row.time) for row in objs if row.time < settled)
            return super().bulk_create(objs, *args, **kwargs)


class Action(models.Model):
    """Something that a reader did. Their address is never stored."""

    time = models.DateTimeField(_("time"), default=timezone.now, db_index=True)
    reader = models.BigIntegerField(_("reader key"))
    network = models.BigIntegerField(_("network key"), default=0)  # 0 where no address was known
    username = models.CharField(_("username"), max_length=200, blank=True)  # signed in, or an imported `user`
    query = models.CharField(_("query"), max_length=LONGEST_QUERY, blank=True)  # as typed
    identity = models.BigIntegerField(null=True, editable=False)  # of an imported row; live rows have none
    stored = models.DateTimeField(_("stored"), default=timezone.now, editable=False)

    objects = ActionQuerySet.as_manager()

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(
                fields=["identity"], condition=models.Q(identity__isnull=False), name="%(class)s_identity"
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and timezone.now() - self.time < LIVE:
            return super().save(*args, **kwargs)
        with transaction.atomic():
            log_rewritten([hour_of(self.time), *type(self).objects.filter(pk=self.pk).hours()])
            return super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        return type(self).objects.filter(pk=self.pk).delete()


class Search(Action):
    results = models.IntegerField(_("results"), null=True)

    class Meta(Action.Meta):
        verbose_name_plural = _("searches")

    def __str__(self) -> str:
        return self.query


class Click(Action):
    """A view of a page. It has a query if it followed a search."""

    # The database does not check these two keys, which would cost a look-up for each imported row.
    article = models.ForeignKey(Article, models.PROTECT, db_constraint=False, related_name="clicks")
    search = models.ForeignKey(
        Search, models.DO_NOTHING, db_constraint=False, db_index=False, null=True, related_name="clicks"
    )
    position = models.IntegerField(_("position"), null=True)
    channel = models.SmallIntegerField(_("channel"), choices=Channel, default=Channel.UNKNOWN)
    referrer = models.CharField(_("referrer"), max_length=2048, blank=True)

    def __str__(self) -> str:
        return f"{self.query or '–'} → article {self.article_id}"
