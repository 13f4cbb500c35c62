"""Addresses under /api/ that are no endpoint. A program is told so in JSON."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import resolve, reverse
from django.views.decorators.csrf import csrf_exempt

from portal.base.roles import Role, allow


@allow(Role.ANYONE)
@csrf_exempt
def stray(request: HttpRequest) -> HttpResponse:
    if resolve(f"{request.path_info}/").func is not stray:  # Django's own redirect would turn a POST into a GET
        return redirect(request.get_full_path(force_append_slash=True), permanent=True, preserve_request=True)
    return JsonResponse({"detail": f"There is no such endpoint. {reverse('api:reference')} lists them."}, status=404)
