from collections.abc import Iterable

from django.core.validators import RegexValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.articles.models.articles import Article


class PageRule(models.Model):
    """An admin's word on what kind of page some URLs are."""

    pattern = models.CharField(
        _("URL pattern"),
        max_length=500,
        unique=True,
        validators=[RegexValidator(r"^\S*[/.]\S*$", _("Write a path such as /puzzles/*, with no spaces."))],
        help_text=_(
            "A path such as /puzzles/*, or with its host, news.example/live/*. A star stands for anything. "
            "Where several patterns fit, the longest wins."
        ),
    )
    kind = models.CharField(
        _("kind"),
        max_length=10,
        choices=Article.Kind,
        default=Article.Kind.OTHER,
        help_text=_("Only articles are searched and form topics. Every kind counts in paths."),
    )

    class Meta:
        ordering = ["pattern"]
        verbose_name = _("page rule")

    def __str__(self) -> str:
        return self.pattern


class PageFetch(models.Model):
    """The fetching of an article's own page: waiting while `due` is set, and over once it is not."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="fetch")
    due = models.DateTimeField(_("due"), null=True, default=timezone.now, db_index=True)
    checked = models.DateTimeField(_("last tried"), null=True)
    failures = models.PositiveSmallIntegerField(_("failures"), default=0)
    error = models.TextField(_("error"), blank=True)
    kind = models.CharField(_("kind found"), max_length=10, choices=Article.Kind, blank=True)

    class Meta:
        verbose_name, verbose_name_plural = _("page fetch"), _("page fetches")

    def __str__(self) -> str:
        return f"page of article {self.pk}"


def fetch_again(ids: Iterable[int]) -> None:
    """Have a worker fetch these articles' pages, even those that were fetched before."""
    PageFetch.objects.bulk_create(
        (PageFetch(article_id=pk) for pk in set(ids)),
        batch_size=1000,
        update_conflicts=True,
        update_fields=["due", "failures"],
        unique_fields=["article"],
    )
