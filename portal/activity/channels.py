"""How a reader came to a page."""

import re
from typing import NamedTuple
from urllib.parse import SplitResult, parse_qsl, urlsplit

from detection.text.analyser import tidy
from portal.activity.models import Channel
from portal.activity.models.log import LONGEST_QUERY
from portal.articles.addresses import LONGEST_URL
from portal.base.models.site import Site, entries

# The last names are those that Android apps give as their referrer.
_SEARCH_ENGINES = re.compile(
    r"((www|news|m|cn|encrypted|images)\.)?(google|bing|yandex)(\.\w{2,3}){1,2}"
    r"|(.+\.)?(search\.yahoo\.\w+(\.\w+)?|(duckduckgo|baidu|sogou|so|qwant|startpage|kagi|ask)\.com|ecosia\.org)"
    r"|(m\.)?search\.(brave\.com|naver\.com|seznam\.cz|daum\.net)|ya\.ru|com\.google\.android\.googlequicksearchbox"
)
_SOCIAL = re.compile(
    r"(.+\.)?((facebook|instagram|twitter|x|linkedin|reddit|youtube|tiktok|pinterest|threads|weibo|zhihu|douyin|vk"
    r"|whatsapp|snapchat|tumblr|discord|flipboard)\.com|t\.(co|me|cn)|lnkd\.in|bsky\.app|threads\.net|weibo\.cn"
    r"|telegram\.org|weixin\.qq\.com|news\.ycombinator\.com|mastodon\.\w+)"
    r"|com\.(facebook|twitter|linkedin|reddit|instagram)\..+|org\.telegram\..+"
)
_ENGINE_PARAMETERS = ("q", "query", "wd", "word", "p", "text")
_CAMPAIGN_PARAMETERS = frozenset({"utm_source", "utm_medium", "utm_campaign", "gclid", "msclkid", "mc_cid"})


class Arrival(NamedTuple):
    channel: Channel
    query: str = ""  # from the referrer, where that is a page of results


def clean_query(text: str) -> str:
    """A query as it is logged."""
    return tidy(text[: 2 * LONGEST_QUERY])[:LONGEST_QUERY]


def clean_referrer(url: str) -> str:
    """A referrer as it is logged. Its parameters may say who the reader is, so they go."""
    parts = _split(tidy(url[:LONGEST_URL]))
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}" if parts.scheme and parts.netloc else ""


def _split(url: str) -> SplitResult:
    try:
        return urlsplit(url.strip())
    except ValueError:
        return urlsplit("")


def _host(name: str | None) -> str:
    return (name or "").removeprefix("www.")


def _parameter(parts: SplitResult, names: tuple[str, ...]) -> str:
    given = {name.lower(): value for name, value in parse_qsl(parts.query)}
    return next((clean_query(given[name]) for name in names if name in given), "")


class Channels:
    """Sorts views by one site's hosts and search parameters."""

    def __init__(self, site: Site) -> None:
        self.hosts = {_host(host) for host in entries(site.hosts)}
        self.parameters = tuple(entries(site.search_parameters))

    def is_own(self, url: str) -> bool:
        """Whether `url` is a web address on one of the site's hosts, with or without www."""
        parts = _split(url)
        return parts.scheme in ("http", "https") and "@" not in parts.netloc and _host(parts.hostname) in self.hosts

    def query_in(self, url: str) -> str:
        """What was searched for, if `url` is a page of the site's own search."""
        return _parameter(_split(url), self.parameters)

    def arrival(self, url: str, referrer: str) -> Arrival:
        """`url` may be a bare path. A referrer that is empty or "-" is none."""
        page, source = _split(url), _split(referrer)
        host = source.hostname or ""
        if host and (_host(host) in self.hosts or _host(host) == _host(page.hostname)):
            query = _parameter(source, self.parameters)
            return Arrival(Channel.SITE_SEARCH if query else Channel.INTERNAL, query)
        if any(name.lower() in _CAMPAIGN_PARAMETERS for name, _ in parse_qsl(page.query)):
            return Arrival(Channel.CAMPAIGN)
        if _SEARCH_ENGINES.fullmatch(host):
            query = _parameter(source, _ENGINE_PARAMETERS)  # on an engine's redirect page, this is an address
            return Arrival(Channel.SEARCH_ENGINE, "" if "://" in query else query)
        if _SOCIAL.fullmatch(host):
            return Arrival(Channel.SOCIAL)
        return Arrival(Channel.REFERRAL if host else Channel.DIRECT)
