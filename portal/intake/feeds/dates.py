"""Dates as feeds and pages write them."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache

from portal.intake.dates import NUMERIC_DATE, ZONES, read_date

_MONTHS = {name: number for number, name in enumerate(re.findall("...", "janfebmaraprmayjunjulaugsepoctnovdec"), 1)}
_RFC_822 = re.compile(r"(?:[^\d,]*, ?)?(\d\d?) (\w{3}) (\d{4}) (\d\d?):(\d\d)(?::(\d\d))?")
_ZONE = re.compile(
    r"(?P<clock>.*\d:\d\d(?:[.,]\d+)?(?: ?[APap][Mm])?) ?"
    r"(?:(?:GMT|UTC?)? ?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?: \(?[A-Za-z ]+\)?)?"
    r"|(?P<name>Z|UT|[A-Z]{3,4}))"
)
_LONGEST = 80


def parse_date(text: str, zone: tzinfo) -> datetime | None:
    """The instant that `text` names, in `zone` unless it gives its own. None if it names none for certain.

    >>> parse_date("Mon, 09 Mar 2026 19:00:00 GMT+7", UTC).isoformat()
    '2026-03-09T12:00:00+00:00'
    """
    written = " ".join(text.split())
    if not 0 < len(written) <= _LONGEST:
        return None
    ending = _ZONE.fullmatch(written)
    try:
        moment = _clock(ending["clock"] if ending else written)
        if moment is None or moment.year <= 1970:  # the epoch is how publishing systems write "no date"
            return None
        if ending and ending["sign"]:
            offset = timedelta(hours=int(ending["hours"]), minutes=int(ending["minutes"] or 0))
            zone = timezone(offset if ending["sign"] == "+" else -offset)
        elif ending and ending["name"] != zone.tzname(moment):  # CST is China's in a feed whose zone is China's
            zone = ZONES.get(ending["name"], zone)
        return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def _clock(written: str) -> datetime | None:
    if (found := _RFC_822.fullmatch(written)) and (month := _MONTHS.get(found[2].lower())):
        day, _, year, *time = found.groups("0")
        return datetime.fromisoformat(f"{year}-{month:02}-{day:0>2}T{time[0]:0>2}:{time[1]}:{time[2]:0>2}")
    if re.fullmatch(r"\d{10}|\d{13}", written):
        return datetime.fromtimestamp(int(written[:10]), UTC)
    try:
        return datetime.fromisoformat(written)
    except ValueError:
        return _spelt_freely(written)


@lru_cache(maxsize=1000)
def _spelt_freely(written: str) -> datetime | None:
    text = re.sub(r"^[^\d,]*,", "", written)  # without the weekday: Tuesday is "mar" in Spanish and Italian
    numeric = re.search(NUMERIC_DATE, text)
    try:
        return read_date(text, UTC, "dmy" if numeric and text[numeric.end(1)] == "." else None)
    except ValueError:
        if numeric or not re.search(r"\d{4}", text) or not re.search(r"[^\W\d]{2}|[^\0-\x7f]", text):
            return None  # it is ambiguous, has no year, or has no word that another language would explain
    import dateparser  # noqa: PLC0415  (slow to load, and needed only for dates in yet other languages)

    return dateparser.parse(text, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
