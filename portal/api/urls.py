from django.urls import include, path, re_path

from portal.api.reference import openapi, reference
from portal.api.strays import stray

AREAS = [
    "search",
    "articles",
    "sources",
    "clicks",
    "posts",
    "topics",
    "curations",
    "stories",
    "coverage",
    "themes",
    "paths",
    "sections",
    "runs",
    "events",
]

app_name = "api"
urlpatterns = [
    path("", reference, name="reference"),
    path("v1/openapi.json", openapi, name="openapi"),
    *(path("v1/", include(f"portal.api.{area}")) for area in AREAS),
    re_path("", stray),
]
