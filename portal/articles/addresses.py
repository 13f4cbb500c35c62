"""Which URLs are the same page."""

from urllib.parse import parse_qsl, urlencode, urlsplit

_TRACKING = ("utm_", "fbclid", "gclid", "mc_cid", "mc_eid")


def url_key(url: str) -> str:
    """`url` without what does not change the page. Raises ValueError unless it is a web address.

    >>> url_key("https://News.example/story/?utm_source=x&id=1#top")
    'news.example/story?id=1'
    """
    parts = urlsplit(url.strip())
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("a URL must start with http:// or https://")
    port = f":{parts.port}" if parts.port not in (None, 80, 443) else ""
    kept = sorted(pair for pair in parse_qsl(parts.query, True) if not pair[0].lower().startswith(_TRACKING))
    return f"{parts.hostname}{port}{parts.path.rstrip('/')}" + (f"?{urlencode(kept)}" if kept else "")
