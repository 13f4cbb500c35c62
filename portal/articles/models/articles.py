from collections.abc import Iterable
from typing import Any, Self

from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.articles.models.sources import Source


class ArticleChange(models.Model):
    """An article was added, edited or deleted. Search indexes and events follow this log."""

    article_id = models.BigIntegerField()
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"article {self.article_id} at {self.at}"


def log_changes(ids: Iterable[int]) -> None:
    """Call this in the same transaction as any write to articles that goes around the ORM."""
    ArticleChange.objects.bulk_create((ArticleChange(article_id=pk) for pk in ids), batch_size=5000)


class ArticleQuerySet(models.QuerySet["Article"]):
    """Bulk writes are logged like single ones."""

    def minable(self) -> Self:
        """What topics and stories are made of, bare and monitor-only articles included."""
        return self.filter(kind=Article.Kind.ARTICLE).exclude(visibility=Article.Visibility.WITHDRAWN)

    def public(self) -> Self:
        """What readers may find and be sent to."""
        return self.filter(kind=Article.Kind.ARTICLE, visibility=Article.Visibility.PUBLIC).exclude(title="")

    def withdraw(self) -> int:
        """Take these out of search and all public output. No import brings them back."""
        return self.exclude(visibility=Article.Visibility.WITHDRAWN).update(visibility=Article.Visibility.WITHDRAWN)

    @transaction.atomic
    def restore(self) -> int:
        """Undo a withdrawal."""
        withdrawn = self.filter(visibility=Article.Visibility.WITHDRAWN)
        monitored = withdrawn.filter(source__monitor_only=True).update(visibility=Article.Visibility.MONITOR)
        return monitored + withdrawn.update(visibility=Article.Visibility.PUBLIC)

    def follow(self, source: Source) -> int:
        """Give these the visibility of `source`, unless they are withdrawn."""
        wanted = Article.Visibility.MONITOR if source.monitor_only else Article.Visibility.PUBLIC
        return self.exclude(visibility__in=[wanted, Article.Visibility.WITHDRAWN]).update(visibility=wanted)

    @transaction.atomic
    def update(self, **kwargs: Any) -> int:
        log_changes(list(self.values_list("pk", flat=True)))
        return super().update(**kwargs)

    @transaction.atomic
    def bulk_create(self, objs: Iterable[Any], *args: Any, **kwargs: Any) -> list[Any]:
        created = super().bulk_create(objs, *args, **kwargs)
        log_changes(article.pk for article in created)
        return created


class Article(models.Model):
    """A page of a site. One known only from clicks on its URL is bare: it has no title."""

    class Kind(models.TextChoices):
        ARTICLE = "article", _("Article")
        SECTION = "section", _("Section front")
        HOME = "home", _("Home page")
        OTHER = "other", _("Other page")

    class Visibility(models.TextChoices):
        PUBLIC = "public", _("Public")
        MONITOR = "monitor", _("Monitor only")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    class DatedBy(models.TextChoices):
        PUBLISHER = "publisher", _("Its publisher")
        CLICK = "click", _("Its first click")
        IMPORT = "import", _("Its import")

    url = models.CharField(_("URL"), max_length=2048, help_text=_("As it was first imported."))
    external_id = models.CharField(_("external id"), max_length=2048, blank=True)
    source = models.ForeignKey(Source, models.PROTECT, null=True, blank=True, related_name="articles")
    title = models.CharField(_("title"), max_length=2000, blank=True)
    text = models.TextField(_("text"), blank=True)
    keywords = models.JSONField(_("keywords"), default=list, blank=True)
    names = models.JSONField(
        _("names"), default=dict, blank=True, help_text=_("Lists of the people, organisations and places in it.")
    )
    section = models.CharField(_("section"), max_length=200, blank=True)
    published = models.DateTimeField(_("published"), default=timezone.now, db_index=True)
    dated_by = models.CharField(_("dated by"), max_length=10, choices=DatedBy, default=DatedBy.PUBLISHER)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.ARTICLE)
    visibility = models.CharField(_("visibility"), max_length=10, choices=Visibility, default=Visibility.PUBLIC)
    stored = models.DateTimeField(_("stored"), default=timezone.now, editable=False)
    fetched = models.DateTimeField(_("page fetched"), null=True, editable=False)

    objects = ArticleQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["external_id"], condition=~models.Q(external_id=""), name="article_external"),
            models.Index(fields=["id"], condition=models.Q(title=""), name="article_bare"),
        ]

    def __str__(self) -> str:
        return self.title or self.url

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        log_changes([self.pk])


@receiver(post_delete, sender=Article)
def _log_deletion(instance: Article, **kwargs: Any) -> None:
    log_changes([instance.pk])


class ArticleUrl(models.Model):
    """One of an article's addresses, in the form that `portal.articles.addresses.url_key` gives."""

    key = models.CharField(max_length=2048, unique=True)
    article = models.ForeignKey(Article, models.CASCADE, related_name="urls")

    def __str__(self) -> str:
        return self.key
