from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import (
    FileResponse,
    HttpRequest,
    HttpResponseBadRequest,
    HttpResponseBase,
    HttpResponsePermanentRedirect,
)
from django.http.request import split_domain_port
from django.middleware.gzip import GZipMiddleware

from portal.base.middleware import Handler
from portal.config.metrics import is_scraper


def compress_static(get_response: Handler) -> Handler:
    """The admin's scripts are 300 KB as they are. There is no collectstatic step in which to compress them ahead."""
    compressing = GZipMiddleware(get_response)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path.startswith("/static/") or "HTTP_RANGE" in request.META:
            return get_response(request)
        if known := request.META.get("HTTP_IF_NONE_MATCH"):  # compressing weakens the tag that WhiteNoise compares
            request.META["HTTP_IF_NONE_MATCH"] = known.removeprefix("W/")
        response = get_response(request)
        whole = isinstance(response, FileResponse) and request.method == "GET" and response.status_code == 200
        return compressing.process_response(request, response) if whole else response

    return middleware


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
