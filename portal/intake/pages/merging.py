"""Making one article of a page and its AMP, mobile and redirected copies."""

import re
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q

from portal.activity.models import Click
from portal.articles.addresses import url_key
from portal.articles.models import Article, ArticleUrl
from portal.articles.signals import articles_merged

WITHDRAWN = Article.Visibility.WITHDRAWN

_COPY_MARKS = re.compile(r"^(?:m|amp|mobile|wap)\.|/amp(?=[/?]|$)|\.amp(?=\.html|[?]|$)|[?&](?:amp|m)=\w*$|\?\w+=amp$")


def original_key(key: str) -> str:
    """`key` without what marks an AMP or mobile copy.

    >>> original_key("m.news.example/fire/amp"), original_key("news.example/fire?outputType=amp")
    ('news.example/fire', 'news.example/fire')
    """
    return _COPY_MARKS.sub("", key)


def namesake(url: str, title: str) -> Article | None:
    """For a page that names no canonical address: the article with its headline at a plainer form of its URL."""
    key = url_key(url)
    plainer = {original_key(key), original_key(key).partition("?")[0]} - {key}
    return Article.objects.filter(urls__key__in=plainer, title__iexact=title).first() if title else None


def unite(article: Article, urls: Iterable[str], copies: Iterable[str]) -> Article:
    """Make the page's `urls` and those of its `copies` lead to one article, and return it. Call it within `writing`.

    An article with a headline outlasts a bare one, and two with different headlines stay two.
    """
    keys, of_copies = set(map(url_key, urls)), set(map(url_key, copies))
    # A site that retires its AMP pages answers 410 for them, which says nothing about the originals.
    others = Article.objects.filter(Q(urls__key__in=keys) | Q(urls__key__in=of_copies) & ~Q(visibility=WITHDRAWN))
    for other in others.exclude(pk=article.pk).distinct().order_by("pk"):
        kept, gone = sorted([article, other], key=_rank)
        if _may_absorb(kept, gone):
            _absorb(kept, gone)
            article = kept
    addresses = (ArticleUrl(key=key, article=article) for key in keys | of_copies)
    ArticleUrl.objects.bulk_create(addresses, ignore_conflicts=True)
    return article


def _rank(article: Article) -> tuple[int, ...]:
    key = url_key(article.url)
    withdrawn = article.visibility == WITHDRAWN
    return not article.title, not withdrawn, not article.source_id, key != original_key(key), article.pk


def _may_absorb(kept: Article, gone: Article) -> bool:
    if not gone.title:
        return gone.visibility != WITHDRAWN
    return gone.title.casefold() == kept.title.casefold() and gone.source_id in (None, kept.source_id)


def _absorb(kept: Article, gone: Article) -> None:
    def move_clicks() -> None:
        Click.objects.filter(article=gone.pk).update(article=kept)

    move_clicks()
    transaction.on_commit(move_clicks)  # a click may have looked the copy up just before
    gone.urls.update(article=kept)
    if kept.dated_by != Article.DatedBy.PUBLISHER and gone.published < kept.published:
        kept.published, kept.dated_by = gone.published, gone.dated_by
        kept.save(update_fields=["published", "dated_by"])
    articles_merged.send(Article, kept=kept.pk, gone=[gone.pk])
    Article.objects.filter(pk=gone.pk).delete()
