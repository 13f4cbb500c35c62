"""What readers can see and decide about being counted."""

from datetime import timedelta

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from portal.activity.people import Person
from portal.activity.visitors import OPT_OUT_COOKIE
from portal.base.models.site import Site, entries
from portal.base.roles import Role, allow

_LONGEST_COOKIE = timedelta(days=400)  # browsers keep none for longer


@allow(Role.ANYONE)
@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    context = {
        "opted_out": OPT_OUT_COOKIE in request.COOKIES,
        "signalled": request.headers.get("Sec-GPC") == "1",
        "hosts": entries(Site.load().hosts),
    }
    return render(request, "reader/privacy.html", context)


@allow(Role.ANYONE)
@never_cache
def opt_out(request: HttpRequest) -> HttpResponse:
    """Opening the link is enough, so that it can be sent round a newsroom."""
    response = redirect("privacy")
    # The tracker's requests may come from another site, and browsers send only a secure cookie with those.
    reach = "None" if settings.HTTPS and request.is_secure() else "Lax"
    response.set_cookie(OPT_OUT_COOKIE, "1", _LONGEST_COOKIE, httponly=True, secure=reach == "None", samesite=reach)  # type: ignore[arg-type]
    return response


@allow(Role.ANYONE)
@require_POST
def opt_in(request: HttpRequest) -> HttpResponse:
    response = redirect("privacy")
    response.delete_cookie(OPT_OUT_COOKIE)
    return response


@allow(Role.READER)
@require_safe
@never_cache
def export(request: HttpRequest) -> HttpResponse:
    response = JsonResponse(Person.named(request.user.get_username()).export(), json_dumps_params={"indent": 1})
    response["Content-Disposition"] = 'attachment; filename="my-data.json"'
    return response


@allow(Role.READER)
@require_POST
def erase(request: HttpRequest) -> HttpResponse:
    if Person.named(request.user.get_username()).erase().account:
        auth.logout(request)
    messages.success(request, _("Your data is erased."))
    return redirect("privacy")
