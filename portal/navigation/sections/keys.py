"""Which addresses are one page, and which pages are one site."""

import re
from functools import lru_cache

from portal.articles.addresses import url_key

INDEX = "/index.html"


@lru_cache(maxsize=65_536)
def key_of(url: str) -> str:
    """Equal for addresses of one page, and empty for what is no web address."""
    try:
        return url_key(url).removesuffix(INDEX)
    except ValueError:
        return ""


def host_of(key: str) -> str:
    return re.split("[/?]", key, maxsplit=1)[0]
