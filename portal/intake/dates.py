"""Dates as people and programs spell them. Nothing missing is filled in, and nothing ambiguous is guessed."""

import re
import unicodedata
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from dateutil import parser

from portal.intake.files.options import Order

YEARS = range(1800, 2200)
# Two numbers that could each be the month, then a year.
NUMERIC_DATE = r"(?:^|[^\d:./+-])(\d{1,2})(?:[/-]|\. ?)(\d{1,2})(?:[/-]|\. ?)(\d{4}|\d{2})(?:$|[^\d])"

_HOURS = {
    -10: "HST", -9: "AKST", -8: "PST AKDT", -7: "MST PDT", -6: "CST MDT", -5: "EST CDT", -4: "EDT AST", -3.5: "NST",
    -3: "ADT BRT ART", -2.5: "NDT", 0: "Z UT UTC GMT WET", 1: "CET MEZ BST WEST WAT", 2: "CEST MESZ EET SAST CAT",
    3: "EEST MSK EAT IDT TRT", 5: "PKT", 5.5: "IST", 7: "WIB ICT", 8: "HKT SGT AWST WITA PHT MYT", 9: "JST KST WIT",
    9.5: "ACST", 10: "AEST", 10.5: "ACDT", 11: "AEDT", 12: "NZST", 13: "NZDT",
}  # fmt: skip
ZONES = {name: timezone(timedelta(hours=hours)) for hours, names in _HOURS.items() for name in names.split()}
_ZONES = {name: zone for name, zone in ZONES.items() if name not in ("IST", "AST")}  # each is in several places
_UNLIKE_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 3)  # noqa: DTZ001


class _Names(parser.parserinfo):
    """English, German, French, Spanish, Italian, Portuguese and Dutch, without accents."""

    JUMP = [*parser.parserinfo.JUMP, "de", "um", "uhr", "à", "[", "]"]
    MONTHS = [
        tuple(names.split())  # type: ignore[misc]
        for names in (
            "jan january januar janv janvier ene enero gen gennaio janeiro januari",
            "feb february februar fev fevr fevrier febrero febbraio fevereiro februari",
            "mar march marz mrz mars marzo marco mrt maart",
            "apr april avr avril abr abril aprile",
            "may mai mayo mag maggio maio mei",
            "jun june juni juin junio giu giugno junho",
            "jul july juli juil juillet julio lug luglio julho",
            "aug august aout ago agosto augustus",
            "sep sept september septembre septiembre set settembre setembro",
            "oct october okt oktober octobre octubre ott ottobre out outubro",
            "nov november novembre noviembre novembro",
            "dec december dez dezember decembre dic diciembre dicembre dezembro",
        )
    ]


_PARSER = parser.parser(_Names())


def read_date(text: str, zone: tzinfo, order: Order | None = None) -> datetime:
    """The moment that `text` names, naive where it is in `zone`. Raises ValueError with the cause.

    >>> read_date("Mon, 9 Mar 2026 14:30:00 GMT+7", UTC).isoformat()
    '2026-03-09T14:30:00+07:00'
    """
    if len(text) > 100:
        raise ValueError("not a date")
    text = _plain(text, order)

    def zone_of(name: str | None, offset: int | None) -> tzinfo | None:
        if offset is None and name and name not in _names_of(zone):
            return _ZONES[name]
        if offset is None and name and len(names := _names_of(zone)) > 1:
            return timezone(names[name])  # it tells the two passes of an hour apart when the clocks go back
        return None if offset is None else timezone(timedelta(seconds=offset))

    try:
        first, second = (_PARSER.parse(text, default, tzinfos=zone_of) for default in _UNLIKE_DEFAULTS)
    except KeyError as error:
        raise ValueError(f"the zone {error} is unknown or has several meanings; name it with --timezone") from None
    except (ValueError, ArithmeticError):
        raise ValueError("not a date") from None
    if first != second:
        raise ValueError("a date needs a day, a month and a year")
    if first.year not in YEARS:
        raise ValueError(f"the year is outside {YEARS[0]} to {YEARS[-1]}")
    return first


def _names_of(zone: tzinfo) -> dict[str | None, timedelta]:
    """What `zone` calls itself, so that CST is China's time to a site in Shanghai."""
    seasons = (datetime(2025, month, 15, tzinfo=UTC).astimezone(zone) for month in (1, 7))
    return {season.tzname(): season.utcoffset() or timedelta() for season in seasons}


def _plain(text: str, order: Order | None) -> str:
    """`text` with what dateutil would misread or refuse rewritten."""
    text = re.sub("[\u0301-\u036f]", "", unicodedata.normalize("NFKD", text)).replace("a\u0300", "à")
    text = re.sub(r"(\d{4}) *年 *(\d+) *月 *(\d+) *日", r"\1-\2-\3 ", text)
    text = re.sub(r"(?<=/\d{4}):(?=\d\d:)", " ", text)  # access logs: 17/May/2015:10:05:03
    text = re.sub(r"\([^()]*\)$|(?<=[\dZ])\[[\w/+-]+\]$", "", text.strip())  # a zone's name after its offset
    text = re.sub(r"(?:GMT|UTC) ?(?=[+-]\d)", " ", text)  # dateutil follows POSIX, where GMT+7 is behind
    return re.sub(NUMERIC_DATE, lambda date: _year_first(date, order), text, count=1, flags=re.ASCII)


def _year_first(date: re.Match[str], order: Order | None) -> str:
    first, second, last = map(int, date.groups())
    if order == "ymd" and len(date[3]) == 2:
        year, month, day = first, second, last
    elif (order := order or order_of(date[0])) or first == second:
        year, month, day = (last, first, second) if order == "mdy" else (last, second, first)
    else:
        raise ValueError("the day or the month could be first")
    if len(date[3]) == 2:
        year += 2000 if year < 70 else 1900
    if month > 12:
        raise ValueError(f"there is no month {month}, with dates in the order {order}")
    before, after = date.string[date.start() : date.start(1)], date.string[date.end(3) : date.end()]
    return f"{before}{year:04}-{month:02}-{day:02}{after}"


def order_of(text: str) -> Order | None:
    """The order of day and month that `text` proves, if it does."""
    if date := re.search(NUMERIC_DATE, text, re.ASCII):
        first, second = int(date[1]), int(date[2])
        if second <= 12 < first <= 31:
            return "dmy"
        if first <= 12 < second <= 31:
            return "mdy"
    return None
