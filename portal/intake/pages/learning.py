"""What a fetched page changes about its article."""

from collections.abc import Callable

from django.utils import timezone

from portal.articles.addresses import url_key
from portal.articles.kinds import guess_kind, kind_rules
from portal.articles.models import Article, PageFetch, fetch_again
from portal.intake.articles import ArticleRecord, save_articles
from portal.intake.fetcher import FetchError
from portal.intake.pages.merging import namesake, original_key, unite
from portal.intake.pages.reading import Page

Kind = Article.Kind


def learn(article: Article, page: Page, is_own: Callable[[str], bool]) -> None:
    """Call it within `writing`. Raises FetchError if the page stands in front of the article or in its place."""
    asked, reached = url_key(article.url), url_key(page.story.url)
    own = is_own(page.story.url) and (not article.source or article.source.ours)
    if not reached.startswith(original_key(asked)) and article.kind == Kind.ARTICLE and page.kind != Kind.ARTICLE:
        raise FetchError(f"It redirects to {page.story.url}, which is not an article.")
    if not own and not article.title and not article.source:
        raise FetchError(f"{page.story.url} is not on the site's own hosts.")
    if own:
        original, visited = _original(page, is_own), article.pk
        is_new = not article.urls.filter(key=url_key(original)).exists()
        article = unite(article, [page.story.url, original], page.copies)
        is_copy = url_key(original) != reached
        if article.visibility == Article.Visibility.WITHDRAWN or (is_copy and article.pk != visited):
            return None
        if is_copy and is_new and not article.title:
            # The original has the whole story, and shows whether it is published at all.
            Article.objects.filter(pk=article.pk).update(url=original)
            return fetch_again([article.pk])
    if article.title:
        return _complete(article, page)
    return _describe(article, page)


def _original(page: Page, is_own: Callable[[str], bool]) -> str:
    """Some sites give their home page as every page's canonical address, and a reprint may give its agency's."""
    url = page.story.url
    if not page.canonical:
        same = namesake(url, page.story.title)
        return same.url if same else url
    key = url_key(page.canonical)
    is_front = page.kind in (Kind.HOME, Kind.SECTION) and url_key(url).startswith(f"{key}?")
    fits = guess_kind(key) == Kind.ARTICLE or is_front or key in (url_key(url), original_key(url_key(url)))
    return page.canonical if fits and is_own(page.canonical) else url


def _describe(article: Article, page: Page) -> None:
    """Only an article gets a headline. A page that search engines may not list, such as a draft, is none."""
    story = page.story
    found = page.kind if page.indexable or page.kind in (Kind.HOME, Kind.SECTION) else Kind.OTHER
    same = page.canonical and url_key(page.canonical) == url_key(story.url)
    url = page.canonical if same else story.url
    if set_kind(article, found) == Kind.ARTICLE and story.title and (found or story.text):
        told = {name: getattr(story, name) for name in ("title", "published", "text", "keywords", "section")}
        save_articles([ArticleRecord(url, other_urls=[article.url], **told)], polled=True)
        Article.objects.filter(pk=article.pk).update(fetched=timezone.now())


def set_kind(article: Article, found: str) -> str:
    """Note the kind that a bare article's page shows, and give it that kind unless an admin's rule says another."""
    kind = kind_rules()(article.url, found)
    PageFetch.objects.update_or_create(pk=article.pk, defaults={"kind": found, "due": None})
    Article.objects.filter(pk=article.pk).exclude(kind=kind).update(kind=kind)
    return kind


def _complete(article: Article, page: Page) -> None:
    """What a feed or an import said stands. The page adds what they left out, and never a paywall's teaser."""
    wanted = article.source.full_text if article.source else article.fetched or not article.text
    if not wanted or page.kind not in (Kind.ARTICLE, ""):
        return
    story = page.story
    fuller = len(story.text) > len(article.text) / (2 if article.fetched else 1)
    row = Article.objects.filter(pk=article.pk)
    if fuller:
        row.update(fetched=None)  # or a shorter text, after a correction, would be taken for a summary
    record = ArticleRecord(
        article.url,
        text=story.text if fuller else "",
        published=story.published if article.dated_by != Article.DatedBy.PUBLISHER else None,
        section=article.section or story.section,
    )
    save_articles([record], polled=True)
    if fuller:
        row.update(fetched=timezone.now())
