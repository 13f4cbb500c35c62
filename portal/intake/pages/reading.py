"""From a page's HTML to its addresses, its kind and its story."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import tzinfo

from selectolax.lexbor import LexborHTMLParser

from detection.text.analyser import tidy
from portal.articles.addresses import url_key
from portal.articles.kinds import guess_kind
from portal.articles.models import Article
from portal.intake.articles import LONGEST
from portal.intake.feeds.dates import parse_date
from portal.intake.feeds.items import Item, labels
from portal.intake.pages.metadata import Metadata, links

Kind = Article.Kind

SHORT_STORY, LONG_STORY = 200, 800  # bytes of paragraphs, which weighs a Chinese character as a short word
TEASERS = 5

_DATES = ("datePublished", "article:published_time", "parsely-pub-date", "pubdate", "publishdate")
_VAGUE_DATES = ("dcterms.issued", "dc.date.issued", "dc.date", "date")  # pages of every kind have these
_UTILITY_TYPES = {"AboutPage", "CheckoutPage", "ContactPage", "SearchResultsPage"}
_SEPARATOR = re.compile(r" ?[|｜_»·] ?| [–—-] ")
_NOT_FOUND = re.compile(r"(?:error )?(?:404\W*)?(?:(?:page )?not found)?(?: ?[|–—-] .*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Page:
    story: Item  # at the address that was read
    kind: str  # empty where nothing on the page tells
    canonical: str
    copies: tuple[str, ...]  # its AMP and mobile addresses
    indexable: bool


def read_page(html: str, url: str, zone: tzinfo) -> Page:
    tree = LexborHTMLParser(html)
    told = Metadata(tree)
    title = _headline(tree, told)
    clock = tree.css_first("[itemprop=datePublished][datetime], time[pubdate][datetime], article time[datetime]")
    dates = [*told.all(*_DATES), clock and clock.attributes["datetime"], *told.all(*_VAGUE_DATES)]
    tags = told.all("keywords") if told.is_story else []  # on other pages, these are the whole site's
    story = Item(
        url=url,
        title=title[: LONGEST["title"]],
        published=next(filter(None, (parse_date(date or "", zone) for date in dates)), None),
        text=(_body(html, title) or told.first("articleBody", "og:description", "description"))[: LONGEST["text"]],
        keywords=labels(word for tag in told.all("article:tag", "news_keywords") or tags for word in tag.split(",")),
        section=told.first("articleSection", "article:section", "parsely-section")[: LONGEST["section"]],
    )
    return Page(
        story=story,
        kind=_kind(tree, told, story),
        canonical=next(iter(links(tree, url, "link[rel~=canonical i]")), ""),
        copies=tuple(links(tree, url, "link[rel~=amphtml i], link[rel~=alternate i][media]:not([hreflang], [type])")),
        indexable=not re.search(r"\b(?:noindex|none)\b(?<!:none)", " ".join(told.all("robots")).lower()),
    )


def _headline(tree: LexborHTMLParser, told: Metadata) -> str:
    """The declared title, else the story's heading, else the page's title, without the site's name."""
    declared, site = told.first("headline", "og:title", "twitter:title"), told.first("og:site_name")
    shown = (text for selector in ("article h1, main h1", "head title", "h1") for text in _texts(tree, selector))
    title = declared or next(shown, "")
    for heading in _texts(tree, "h1"):  # one that opens the title shows where the site's name starts
        opens = title.startswith(heading) and _SEPARATOR.match(title, len(heading))
        if opens and heading != site and (not declared or 2 * len(heading) > len(title)):
            return heading
    return re.sub(rf"(?:{_SEPARATOR.pattern}){re.escape(site)}$", "", title) if site else title


def _texts(tree: LexborHTMLParser, selector: str) -> list[str]:
    return [text for element in tree.css(selector) if (text := tidy(element.text()))]


def _body(html: str, title: str) -> str:
    from trafilatura import extract  # noqa: PLC0415  (slow to load, and most processes never read a page)

    text = extract(html, include_comments=False, include_tables=False, fast=True) or ""
    return text.removeprefix(f"{title}\n") if text != title else ""


def _kind(tree: LexborHTMLParser, told: Metadata, story: Item) -> str:
    """What the page declares counts before its address, and that before its looks."""
    shape = guess_kind(url_key(story.url))
    if shape == Kind.HOME:
        return shape
    if "CollectionPage" in told.types or ("ProfilePage" in told.types and not told.is_story):
        return Kind.SECTION
    if told.is_story or (told.first("og:type").lower() == "article" and told.first(*_DATES)):
        return Kind.ARTICLE
    if shape != Kind.ARTICLE:
        return shape
    if told.types & _UTILITY_TYPES or (story.title and _NOT_FOUND.fullmatch(story.title)):
        return Kind.OTHER
    tree.strip_tags(["nav", "aside", "footer"])
    prose: Counter[int] = Counter()
    for paragraph in tree.css("p"):
        prose[paragraph.parent.mem_id if paragraph.parent else 0] += len(tidy(paragraph.text()).encode())
    longest = max(prose.values(), default=0)
    if longest >= LONG_STORY:
        return Kind.ARTICLE
    if not told.first(*_DATES) and len(tree.css("h2 a, h3 a, h4 a, a h2, a h3, a h4")) >= TEASERS:
        return Kind.SECTION
    if longest >= SHORT_STORY or (story.published and longest):
        return Kind.ARTICLE
    return Kind.OTHER if tree.css_first("input[type=password i]") else ""
