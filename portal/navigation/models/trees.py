from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.articles.addresses import LONGEST_URL, url_key
from portal.articles.models import Article
from portal.base.fields import SpanField
from portal.navigation.sections.haul import CRAWL_DEPTH, CRAWL_PAGES, METHODS, MOST_PAGES


def validate_address(url: str) -> None:
    try:
        url_key(url)
    except ValueError as error:
        raise ValidationError(_("This is no web address: %(cause)s."), params={"cause": error}) from None


class SiteTree(models.Model):
    """A site whose hierarchy the Sections page shows."""

    home = models.CharField(_("home page"), max_length=LONGEST_URL, unique=True, validators=[validate_address])
    folder = models.CharField(
        _("folder"),
        max_length=4096,
        blank=True,
        help_text=_("A saved copy on the workers' disk, read in place of a crawl. It holds the site's index.html."),
    )
    method = models.CharField(_("method"), max_length=10, choices=METHODS, default="dmst")
    max_pages = models.PositiveIntegerField(
        _("most pages"), default=CRAWL_PAGES, validators=[MinValueValidator(1), MaxValueValidator(MOST_PAGES)]
    )
    max_depth = models.PositiveIntegerField(_("most clicks from the home page"), default=CRAWL_DEPTH)
    every = SpanField(
        _("crawl every"),
        null=True,
        blank=True,
        default=timedelta(days=1),
        validators=[MinValueValidator(timedelta(hours=1))],
        help_text=_("Such as 6h or 7d. Left empty, only when an editor asks."),
    )
    requested = models.DateTimeField(_("crawl asked for"), null=True, editable=False)
    tried = models.DateTimeField(_("last tried"), null=True, editable=False)
    built = models.DateTimeField(_("last built"), null=True, editable=False)
    changed = models.DateTimeField(default=timezone.now, editable=False)  # by a crawl or a move
    error = models.TextField(_("error"), blank=True, editable=False)
    left_out = models.JSONField(default=list, editable=False)  # [{reason, pages, examples}]

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.home

    def is_due(self) -> bool:
        return bool(self.requested or not self.tried or (self.every and timezone.now() - self.tried >= self.every))


class SitePage(models.Model):
    """A page in a tree. It keeps its id from crawl to crawl. Pages refer to each other by `key_of`."""

    tree = models.ForeignKey(SiteTree, models.CASCADE, related_name="pages")
    key = models.CharField(max_length=LONGEST_URL)
    url = models.CharField(max_length=LONGEST_URL)
    name = models.TextField()
    found_under = models.CharField(max_length=LONGEST_URL, blank=True)  # before editors' moves; empty for the home page
    confidence = models.FloatField()
    paging = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tree", "key"], name="site_page_key")]

    def __str__(self) -> str:
        return self.name


class Move(models.Model):
    """An editor put a page under another. It holds whenever a crawl finds both."""

    tree = models.ForeignKey(SiteTree, models.CASCADE, related_name="moves")
    page = models.CharField(_("page"), max_length=LONGEST_URL)
    parent = models.CharField(_("put under"), max_length=LONGEST_URL)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    made = models.DateTimeField(_("made"), auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tree", "page"], name="one_move_a_page")]

    def __str__(self) -> str:
        return f"{self.page} → {self.parent}"


class Filing(models.Model):
    """The section that a tree gave an article. While the article still has it, the tree may change it."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="filing")
    section = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.section
