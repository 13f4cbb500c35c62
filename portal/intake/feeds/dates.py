"""Dates as feeds and pages write them."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache

from dateutil import parser

_HOURS = {
    -10: "HST", -9: "AKST", -8: "PST AKDT", -7: "MST PDT", -6: "CST MDT", -5: "EST CDT", -4: "EDT AST", -3.5: "NST",
    -3: "ADT BRT ART", -2.5: "NDT", 0: "Z UT UTC GMT WET", 1: "CET MEZ BST WEST WAT", 2: "CEST MESZ EET SAST CAT",
    3: "EEST MSK EAT IDT TRT", 5: "PKT", 5.5: "IST", 7: "WIB ICT", 8: "HKT SGT AWST WITA PHT MYT", 9: "JST KST WIT",
    9.5: "ACST", 10: "AEST", 10.5: "ACDT", 11: "AEDT", 12: "NZST", 13: "NZDT",
}  # fmt: skip
ZONES = {name: timezone(timedelta(hours=hours)) for hours, names in _HOURS.items() for name in names.split()}
_MONTHS = {name: number for number, name in enumerate(re.findall("...", "janfebmaraprmayjunjulaugsepoctnovdec"), 1)}
_RFC_822 = re.compile(r"(?:[^\d,]*, ?)?(\d\d?) (\w{3}) (\d{4}) (\d\d?):(\d\d)(?::(\d\d))?")
_ZONE = re.compile(
    r"(?P<clock>.*\d:\d\d(?:[.,]\d+)?(?: ?[APap][Mm])?) ?"
    r"(?:(?:GMT|UTC?)? ?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?: \(?[\w ]+\)?)?|(?P<name>Z|UT|[A-Z]{3,4}))"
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
    if not re.search(r"\d{4}|\d [^\W\d]+ \d\d ", written):
        return None  # with no year, a parser would fill in today's
    numeric = re.match(r"(?:[^\d,]*, ?)?(\d\d?)([/.-])(\d\d?)\2\d{4}", written)
    if numeric and numeric[2] != "." and int(numeric[1]) != int(numeric[3]) and max(map(int, numeric.group(1, 3))) < 13:
        return None  # 03/04/2026 is March or April
    try:
        return parser.parse(written, dayfirst=bool(numeric), ignoretz=True)
    except ValueError:
        import dateparser  # noqa: PLC0415  (slow to load, and needed only for dates in other languages)

        without_weekday = re.sub(r"^[^\d,]*,", "", written)  # Tuesday is "mar" in Spanish and Italian
        return dateparser.parse(without_weekday, settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
