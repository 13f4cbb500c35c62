"""Whether a URL is an article, a section front, the home page or something else, without fetching it."""

import re
from collections.abc import Callable
from fnmatch import translate
from urllib.parse import unquote

from django.db.models import Q

from portal.articles.addresses import url_key
from portal.articles.models import Article, PageRule, fetch_again

Kind = Article.Kind

_SECTIONS = """
africa americas analysis archive archives articles arts asia blog blogs books business celebrity china city climate
columnists comment companies cricket crime culture economy education entertainment environment europe fashion film
finance food football headlines health home international latest life lifestyle live local markets media middle-east
money movies music nation national news obituaries opinion photos podcasts politics property region science society
sport sports stories style tags tech technology tennis topics travel tv uk uk-news us us-news video videos weather world
world-news ausland inland kultur nachrichten panorama politik wirtschaft wissen actualites economie monde politique
societe cultura deportes economia internacional mundo noticias opinion politica cronaca esteri mondo
"""
_UTILITIES = """
about about-us account accounts admin advertise anmelden api auth cart checkout connexion contact contact-us
cookie-policy cookies feed feeds forgot-password help impressum log-in login logout my-account newsletter newsletters
oauth password-reset paywall privacy privacy-policy register rss search settings sign-in sign-up signin signout signup
sitemap sso subscribe subscription terms terms-of-service terms-of-use unsubscribe wp-admin wp-json wp-login xmlrpc
"""
_LANGUAGE = r"(?:/(?:en|de|fr|es|it|pt|nl|zh|cn|ja|ru|ar)(?:[-_][a-z]{2,4})?)?"
_FILE = r"(?:\.(?:s?html?|php|aspx?|jsp|xml))?"
_INDEX = rf"(?:/(?:index|default){_FILE})?"
_SECTION = "(?:{})".format("|".join(_SECTIONS.split()))
_UTILITY = "(?:{})".format("|".join(_UTILITIES.split()))
# A page wrongly left out of topics is a worse fault than one wrongly let in, so these name only what is certain.
_HOME = re.compile(rf"{_LANGUAGE}(?:/home)?{_INDEX}")
_OTHER = re.compile(
    rf"{_LANGUAGE}(?:/(?:users?|members?|my))?/{_UTILITY}{_FILE}(?:/[^/-]*(?:-[^/-]*)?){{0,3}}"
    r"|.*/(?:login|signin|sign-in|logout|feed)|.*\.(?:xml|rss|atom|json|txt)"
)
_FRONT = re.compile(
    rf"{_LANGUAGE}(?:/{_SECTION}){{0,3}}"
    r"(?:/(?:tags?|category|categories|sections?|topics?|authors?)/(?!\d+(?:\.|$))[^/]+|/20\d\d/\d\d(?:/\d\d)?)?"
    rf"(?:/page/\d+)?{_INDEX}"
)
_SEARCH_PARAMETER = re.compile(r"(?:^|&)(?:q|s|query|search)=")
_ARTICLE_PARAMETER = re.compile(
    r"(?:^|&)(?:(?!(?:page|paged|offset|start|ref|source|from|lang)=)[^=&]*=[^&]*\d|(?:\w*id|p|a|article|story|slug|title|name|post)=)"
)


def guess_kind(key: str) -> str:
    """
    >>> [str(guess_kind(key)) for key in ("a.example", "a.example/tag/fire", "a.example/login", "a.example?p=7")]
    ['home', 'section', 'other', 'article']
    """
    address, _, query = key.lower().partition("?")
    path = address[len(address.partition("/")[0]) :]
    if _OTHER.fullmatch(path):
        return Kind.OTHER
    if not _FRONT.fullmatch(path):
        return Kind.ARTICLE
    if _SEARCH_PARAMETER.search(query):
        return Kind.OTHER
    if _ARTICLE_PARAMETER.search(query):
        return Kind.ARTICLE
    return Kind.HOME if _HOME.fullmatch(path) else Kind.SECTION


def _bare_pattern(pattern: str) -> str:
    return unquote(re.sub(r"^https?://(?:www\.)?|^www\.", "", pattern.lower()))


def _matcher(pattern: str) -> re.Pattern[str]:
    literal = re.sub(r"[?[]", r"[\g<0>]", _bare_pattern(pattern).rstrip("/"))
    return re.compile((r"[^/?]*" if pattern.startswith("/") else r"(?:www\.)?") + translate(literal))


def kind_rules() -> Callable[..., str]:
    """A function from a URL to its kind: by the admin's rules, else `known` if that is given, else by its shape."""
    stored = sorted(PageRule.objects.all(), key=lambda rule: -len(rule.pattern))
    rules = [(_matcher(rule.pattern), rule.kind) for rule in stored]

    def kind_of(url: str, known: str = "") -> str:
        if known and not rules:
            return known
        key = url_key(url)
        if rules:
            written = unquote(key).lower()
            forms = (written, f"{written}/", written.partition("?")[0])
            for pattern, kind in rules:
                if any(map(pattern.match, forms)):
                    return kind
        return known or guess_kind(key)

    return kind_of


def reclassify(*patterns: str) -> int:
    """Judge again the stored pages that these patterns may fit, after their rule was added, changed or deleted."""
    likely = Q(pk__in=[])
    for pattern in patterns:
        pieces = re.findall(r"[a-z0-9/_-]+", _bare_pattern(pattern))
        likely |= Q(url__icontains=max((piece.strip("/") for piece in pieces), key=len, default=""))
    kind_of = kind_rules()
    changed: dict[str, list[int]] = {}
    unread = []
    pages = Article.objects.filter(likely).values_list("pk", "url", "title", "kind", "fetch__kind")
    for pk, url, title, kind, found in pages.iterator():
        if (wanted := kind_of(url, Kind.ARTICLE if title else found or "")) != kind:
            changed.setdefault(wanted, []).append(pk)
            if wanted == Kind.ARTICLE and found and not title:  # only an article's headline was kept
                unread.append(pk)
    fetch_again(unread)
    return sum(
        Article.objects.filter(pk__in=ids[start : start + 5000]).update(kind=kind)
        for kind, ids in changed.items()
        for start in range(0, len(ids), 5000)
    )
