"""Times in the viewer's zone, which `editor.js` leaves in a cookie."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from portal.base.middleware import Handler

_known_zones = cache(available_timezones)


def viewer_zone(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        zone = request.COOKIES.get("zone")
        # The admin and the API say that a time with no zone is in the site's.
        if not zone or request.path.startswith(("/admin/", "/api/")) or zone not in _known_zones():
            return get_response(request)
        with timezone.override(zone):
            return get_response(request)

    return middleware
