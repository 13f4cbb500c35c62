"""What to call each page."""

import re
from collections import Counter
from collections.abc import Sequence

from detection.hierarchy.pages import Page

SEPARATOR = re.compile(r" [|–—·»:-] |\s?[|｜]\s?")


def page_names(pages: Sequence[Page]) -> list[str]:
    """The heading, else the title, without what most pages share: the site's name. The home page keeps that.

    >>> from detection.hierarchy.pages import read_page
    >>> page_names([read_page("", f"<title>{name}The Daily</title>") for name in ("", "World | ", "Sport | ")])
    ['The Daily', 'World', 'Sport']
    """
    choices = [[page.heading, *SEPARATOR.split(page.title)] for page in pages]
    uses = Counter(name for names in choices for name in set(names))
    common = {"", *(name for name, count in uses.items() if count > max(1, len(pages) / 2))}
    return [
        next((name for name in names if name not in common), page.heading or page.title or page.url).rstrip("¶# ")
        for page, names in zip(pages, choices, strict=True)
    ]
