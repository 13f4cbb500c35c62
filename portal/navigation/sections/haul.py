"""What reading a folder or crawling a site brings back."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from detection.hierarchy.pages import Page

MOST_PAGES = 50_000  # which is also all that one sitemap may hold
CRAWL_PAGES, CRAWL_DEPTH = 5_000, 50
LARGEST_PAGE = 20 * 2**20
METHODS = {"dmst": _("Minimum spanning tree"), "sps": _("Shortest paths"), "bfs": _("Breadth-first search")}
REASONS = {
    "unreachable": _("No link leads there from the home page"),
    "page_limit": _("Past the limit on pages"),
    "depth_limit": _("More clicks from the home page than the limit"),
    "time_limit": _("Not reached in the time that a crawl may take"),
    "calendar": _("More of a calendar that may never end"),
    "robots": _("Closed to crawlers by robots.txt"),
    "unreadable": _("Missing, too large or unreadable"),
    "not_html": _("Not a web page"),
    "elsewhere": _("Redirects to another site"),
}
EXAMPLES = 5


class SiteError(Exception):
    """There is no tree to build, for a reason that the user can act on."""


@dataclass
class Haul:
    pages: "list[Page]" = field(default_factory=list)  # the home page first
    left_out: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by a key of REASONS

    def account(self) -> list[dict[str, Any]]:
        return [
            {"reason": reason, "pages": len(names), "examples": names[:EXAMPLES]}
            for reason in REASONS
            if (names := self.left_out.get(reason))
        ]
