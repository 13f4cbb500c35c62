"""Which URLs are the same page."""

import re
from hashlib import blake2b
from urllib.parse import parse_qsl, quote, unquote_to_bytes, urlencode, urlsplit

LONGEST_URL = 2048

_TRACKING = re.compile(
    r"(utm|mtm|pk|hsa|mkt|at|ns)_\w+|(fb|g|d|y|ms|tw|tt)cl?k?id|[gw]braid|mc_[ce]id|_ga|_gl|_hs(enc|mi)"
    r"|igshid|srsltid|gad_source|cmpid|ocid|smid|xtor|wt[._]z?mc(_id)?|phpsessid|jsessionid",
    re.IGNORECASE,
)
# Most URLs need no parsing, and this is ten times quicker.
_PLAIN = re.compile(r"https?://(?:www\.)?([a-z0-9][a-z0-9.-]*[a-z0-9](?:/[\w.~-]+)*)/?", re.ASCII)
_HOST = re.compile(r"[\w.:-]+")
_CONTROL = re.compile("[\x00-\x1f\x7f\ud800-\udfff]")


def url_key(url: str) -> str:
    """`url` without what does not change the page. Raises ValueError unless it is a web address.

    >>> url_key("https://www.News.example/story/?utm_source=x&id=1#top")
    'news.example/story?id=1'
    """
    if len(url) > LONGEST_URL:
        raise ValueError(f"a URL may have at most {LONGEST_URL:,} characters")
    if plain := _PLAIN.fullmatch(url):
        return plain[1]
    key = _parsed_key(url.strip())
    if len(key) > LONGEST_URL:  # escaping lengthened it past what an index takes
        return f"{key[:1000]}#{blake2b(key.encode(), digest_size=16).hexdigest()}"
    return key


def host_of(url: str) -> str:
    """The host of `url` as `url_key` writes it, with any unusual port. Empty if `url` is no web address."""
    try:
        return re.split("[/?#]", url_key(url), maxsplit=1)[0]
    except ValueError:
        return ""


def _parsed_key(url: str) -> str:
    if not url.lower().startswith(("http://", "https://")):
        raise ValueError("a URL must start with http:// or https://")
    if _CONTROL.search(url):
        raise ValueError("a URL may hold no control characters")
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").rstrip(".").removeprefix("www.")
        host = host if host.isascii() else host.encode("idna").decode()
        port = f":{parts.port}" if parts.port not in (None, 80, 443) else ""
    except ValueError:
        host = ""
    if not _HOST.fullmatch(host):
        raise ValueError("a URL needs a valid host and port")
    path = "/".join(quote(unquote_to_bytes(step), "!$&'()*+,;=:@") for step in parts.path.rstrip("/").split("/"))
    # Bytes that are not UTF-8 are kept, or all the queries of a site in another encoding would look alike.
    pairs = parse_qsl(parts.query, keep_blank_values=True, errors="surrogateescape")
    query = urlencode(sorted(pair for pair in pairs if not _TRACKING.fullmatch(pair[0])), errors="surrogateescape")
    route = parts.fragment.rstrip("/") if parts.fragment.startswith(("/", "!/")) else ""  # of a single-page site
    return f"{host}{port}{path}{'?' if query else ''}{query}{'#' if route else ''}{quote(route, '/!%?=&')}"
