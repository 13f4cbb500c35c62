"""Unmet demand that someone has taken on clears itself when we publish what it asks for."""

from datetime import datetime, timedelta

from portal.articles.events import matcher
from portal.articles.models import Article, ArticleChange
from portal.mining.models import Curation

_LOOK_BACK = timedelta(minutes=15)  # many times the job's interval, so that a missed turn loses nothing


def clear_met_assignments(now: datetime) -> None:
    assignments = list(Curation.objects.in_force().filter(kind=Curation.Kind.ASSIGN))
    if not assignments:
        return
    changed = ArticleChange.objects.filter(at__gte=now - _LOOK_BACK).values("article_id")
    ours = Article.objects.public().exclude(source__ours=False).filter(pk__in=changed, published__lte=now)
    for assignment in assignments:
        meets = matcher(", ".join(query.replace(",", " ") for query in assignment.queries))
        for article in ours.filter(published__gte=assignment.made - timedelta(days=1)).iterator():
            if meets(" ".join([article.title, *article.keywords, article.text[:1000]])):
                Curation.objects.filter(pk=assignment.pk).update(undone=now, articles=[article.pk])
                break
