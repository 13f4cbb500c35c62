"""Leading an editor back to the page that they pressed a button on."""

from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme


def came_from(request: HttpRequest, otherwise: str) -> str:
    """That page's URL, or the one named `otherwise` if the browser does not say."""
    referrer = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(referrer, {request.get_host()})
    return referrer if ours and urlsplit(referrer).netloc else reverse(otherwise)
