"""Finding the article that an editor has in mind, by its address or by some words."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from portal.articles.addresses import url_key
from portal.articles.models import Article
from portal.search.finding import search
from portal.search.index import NotReady
from portal.search.queries import Asked, BadQuery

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
        try:
            ids = [hit.id for hit in search(Asked(typed), size=MOST).hits]
        except BadQuery as error:
            return Found(typed, trouble=str(error))
        except NotReady:
            return Found(typed, trouble=_("The search index is being built. Paste the article’s address instead."))
        articles = sorted(public.filter(pk__in=ids), key=lambda article: ids.index(article.pk))
    return Found(typed, articles, "" if articles else _("No public article matches that."))
