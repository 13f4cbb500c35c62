"""Dates in headlines and datelines. As terms, they would join a day's crossword with its weather."""

import re
from calendar import day_name, month_name

OPENING = 200  # characters
_DAY, _MONTH, _WEEKDAY = r"\d\d?(?:st|nd|rd|th)?", "|".join(month_name[1:]), "|".join(day_name)
_DATE = re.compile(
    rf"\b(?:(?:{_WEEKDAY}),? )?(?:{_DAY} (?:{_MONTH})|(?:{_MONTH}) {_DAY})\b(?:,? \d{{4}}\b)?"
    r"|\b\d\d?[./]\d\d?[./]\d{4}\b|\b\d{4}-\d\d-\d\d\b|(?:\d{4}年)?\d\d?月\d\d?日"
)
_DIGIT = re.compile(r"\d")


def without_dates(text: str) -> str:
    """`text` without the dates in its opening.

    >>> without_dates("Crossword for Sunday 3 January 2027").strip(), without_dates("Sales fell 3% in January")
    ('Crossword for', 'Sales fell 3% in January')
    """
    return _DATE.sub(" ", text[:OPENING]) + text[OPENING:] if _DIGIT.search(text, 0, OPENING) else text
