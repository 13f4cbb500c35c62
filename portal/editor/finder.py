"""Finding the article that an editor has in mind, by its address or by some words."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from portal.articles.addresses import url_key
from portal.articles.models import Article

MOST = 8


@dataclass(frozen=True)
class Found:
    typed: str = ""
    articles: list[Article] = field(default_factory=list)
    trouble: str = ""


def find_articles(typed: str) -> Found:
    typed = typed.strip()
    if not typed:
        return Found()
    public = Article.objects.public().select_related("source").defer("text")
    try:
        articles = list(public.filter(urls__key=url_key(typed)))
    except ValueError:
        articles = list(public.filter(title__icontains=typed).order_by("-published")[:MOST])
    return Found(typed, articles, "" if articles else _("No public article matches that."))
