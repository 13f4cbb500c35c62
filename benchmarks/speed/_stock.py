"""The baseline: a search page and a click redirect as Django's documentation would have them written, on gunicorn.

It has `startproject`'s middleware, lasting connections, a stored vector under a GIN index, and Groundswell's own
table for clicks.
"""

import os

import environ
from django.conf import settings
from django.core.wsgi import get_wsgi_application

settings.configure(
    SECRET_KEY="for a benchmark",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    DATABASES={"default": environ.Env.db_url_config(os.environ["DATABASE_URL"]) | {"CONN_MAX_AGE": None}},
    INSTALLED_APPS=[f"django.contrib.{name}" for name in ("auth", "contenttypes", "sessions", "messages")],
    MIDDLEWARE=[
        "django.middleware.security.SecurityMiddleware",
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.common.CommonMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
        "django.contrib.messages.middleware.MessageMiddleware",
        "django.middleware.clickjacking.XFrameOptionsMiddleware",
    ],
    TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates"}],
)
application = get_wsgi_application()

# ruff: noqa: E402, DJ008  (models need the settings, and these are never shown)
from django.contrib.postgres.search import SearchHeadline, SearchQuery, SearchRank, SearchVectorField
from django.core.paginator import Paginator
from django.db import models
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404
from django.template import Context, Template
from django.urls import path
from django.utils import timezone

PAGE = Template(
    '<p>{{ page.paginator.count }} articles</p><ol class="hits">{% for article in page %}<li>'
    '<a href="/go/{{ article.pk }}/">{{ article.title }}</a> {{ article.published }} {{ article.lead }}</li>'
    "{% endfor %}</ol>"
)


class Searchable(models.Model):
    title, text, published, vector = models.TextField(), models.TextField(), models.DateTimeField(), SearchVectorField()

    class Meta:
        app_label, db_table = "stock", "stock_searchable"


class Article(models.Model):
    url = models.TextField()

    class Meta:
        app_label, db_table = "stock", "articles_article"


class Click(models.Model):
    article = models.ForeignKey(Article, models.PROTECT)
    time, stored = models.DateTimeField(default=timezone.now), models.DateTimeField(default=timezone.now)
    reader, network = models.BigIntegerField(), models.BigIntegerField(default=0)
    username, query, referrer = models.TextField(), models.TextField(), models.TextField()
    position, channel = models.IntegerField(), models.IntegerField(default=1)

    class Meta:
        app_label, db_table = "stock", "activity_click"


def search(request: HttpRequest) -> HttpResponse:
    query = SearchQuery(request.GET["q"], config="english", search_type="websearch")
    found = Searchable._default_manager.filter(vector=query).defer("text", "vector")
    ranked = found.annotate(lead=SearchHeadline("text", query, config="english"))
    ordered = ranked.order_by(SearchRank(models.F("vector"), query).desc())
    return HttpResponse(PAGE.render(Context({"page": Paginator(ordered, 10).page(1)})))


def go(request: HttpRequest, pk: int) -> HttpResponse:
    article = get_object_or_404(Article, pk=pk)
    Click._default_manager.create(
        article=article,
        reader=hash(request.headers["X-Forwarded-For"]),
        username=request.user.get_username(),
        query=request.GET["q"],
        position=int(request.GET["p"]),
    )
    return HttpResponseRedirect(article.url)


urlpatterns = [path("search/", search), path("go/<int:pk>/", go)]
