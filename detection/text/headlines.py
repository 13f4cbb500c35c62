"""A headline apart from what says nothing of its subject: the publisher's name, and the day."""

import re
from calendar import day_name, month_name

from detection.text.analyser import UNSPACED

_SUFFIX = re.compile(rf"(?:\s[-–—|·»]\s|(?<=[{UNSPACED}])[_|｜])((?:(?!\s[-–—|·»]\s)[^_|｜]){{1,40}})$")
_DAY, _MONTH, _WEEKDAY = r"\d\d?(?:st|nd|rd|th)?", "|".join(month_name[1:]), "|".join(day_name)
_DATE = re.compile(
    rf"\b(?:(?:{_WEEKDAY}),? )?(?:{_DAY} (?:{_MONTH})|(?:{_MONTH}) {_DAY})\b(?:,? \d{{4}}\b)?"
    r"|\b\d\d?[./]\d\d?[./]\d{4}\b|\b\d{4}-\d\d-\d\d\b|(?:\d{4}年)?\d\d?月\d\d?日"
)
_DIGIT = re.compile(r"\d")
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


def subject(title: str) -> str:
    """`title` without its publisher or a date, which would join a day's crossword with its weather.

    >>> subject("Crossword for Sunday 3 January 2027").strip(), subject("Sales fell in January - Evening Post")
    ('Crossword for', 'Sales fell in January')
    """
    title = without_publisher(title)
    return _DATE.sub(" ", title) if _DIGIT.search(title) else title


def _length(text: str) -> float:
    """In words, at two characters a word where there are no spaces."""
    return max(len(text.split()), len(_WIDE.findall(text)) / 2)
