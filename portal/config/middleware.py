from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBadRequest, HttpResponseBase, HttpResponsePermanentRedirect
from django.http.request import split_domain_port

from portal.base.middleware import Handler
from portal.config.metrics import is_scraper


def front_door(get_response: Handler) -> Handler:
    """Explain a refused host, and insist on HTTPS for all but this machine, where probes and first looks come from."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path == "/healthz" or is_scraper(request):  # these come to a host by its address, over plain HTTP
            request.META["HTTP_HOST"] = "localhost"
            request.META.pop("HTTP_X_FORWARDED_PROTO", None)
        try:
            host = request.get_host()
        except DisallowedHost:
            advice = "This host name is not served. If it is yours, add it to ALLOWED_HOSTS and restart.\n"
            return HttpResponseBadRequest(advice, content_type="text/plain")
        if not settings.HTTPS or request.is_secure():
            return get_response(request)
        if split_domain_port(host)[0] not in settings.LOCAL_HOSTS or "HTTP_X_FORWARDED_PROTO" in request.META:
            return HttpResponsePermanentRedirect(f"https://{host}{request.get_full_path()}")
        response = get_response(request)
        for cookie in response.cookies.values():
            cookie["secure"] = ""
        return response

    return middleware
