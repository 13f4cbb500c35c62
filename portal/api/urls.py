from django.urls import include, path

from portal.api.reference import openapi, reference

AREAS = [
    "topics",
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
]
