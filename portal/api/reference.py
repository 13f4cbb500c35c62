"""The OpenAPI document, and a page on which to read and try it."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from rest_framework.utils.encoders import JSONEncoder

from portal.base.middleware import POLICY
from portal.base.roles import Role, allow


@cache
def document() -> dict[str, Any]:
    return SchemaGenerator().get_schema(public=True)


@allow(Role.ANYONE)
@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(document(), JSONEncoder)


@allow(Role.ANYONE)
@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    if "try" not in request.GET:
        return render(request, "api/reference.html", {"document": document()})
    response = render(request, "api/console.html")
    response["Content-Security-Policy"] = f"{POLICY}; img-src 'self' data:"  # Swagger UI's icons
    return response
