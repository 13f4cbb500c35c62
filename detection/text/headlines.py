"""A headline apart from the publisher's name that feeds and page titles add to it."""

import re

from detection.text.analyser import UNSPACED

_SUFFIX = re.compile(rf"(?:\s[-–—|·»]\s|(?<=[{UNSPACED}])[_|｜])((?:(?!\s[-–—|·»]\s)[^_|｜]){{1,40}})$")
_WIDE = re.compile(f"[{UNSPACED}]")


def without_publisher(title: str) -> str:
    """`title` without a short tail after a dash or bar, where what is left is still a headline.

    >>> without_publisher("Fire closes the harbour - Evening Post"), without_publisher("Live - fire at the harbour")
    ('Fire closes the harbour', 'Live - fire at the harbour')
    """
    tail = _SUFFIX.search(title)
    if tail and _length(tail[1]) <= 4 and _length(head := title[: tail.start()]) >= 4:
        return head
    return title


def _length(text: str) -> float:
    """In words, at two characters a word where there are no spaces."""
    return max(len(text.split()), len(_WIDE.findall(text)) / 2)
