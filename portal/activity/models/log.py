from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.articles.models import Article

LONGEST_QUERY = 500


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


class Action(models.Model):
    """Something that a reader did. Their address is never stored."""

    time = models.DateTimeField(_("time"), default=timezone.now, db_index=True)
    reader = models.BigIntegerField(_("reader key"))
    network = models.BigIntegerField(_("network key"), default=0)  # 0 where no address was known
    username = models.CharField(_("username"), max_length=200, blank=True)  # signed in, or an imported `user`
    query = models.CharField(_("query"), max_length=LONGEST_QUERY, blank=True)  # as typed
    identity = models.BigIntegerField(null=True, editable=False)  # of an imported row; live rows have none
    stored = models.DateTimeField(_("stored"), default=timezone.now, editable=False)

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(
                fields=["identity"], condition=models.Q(identity__isnull=False), name="%(class)s_identity"
            )
        ]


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
