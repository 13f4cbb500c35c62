"""Moments and durations as people type them in options and forms."""

import re
from datetime import UTC, datetime, timedelta, tzinfo

from django.utils import timezone

_UNITS = {"w": 604_800, "d": 86_400, "h": 3600, "m": 60, "s": 1}
_PART = r"(\d{1,9}(?:\.\d+)?) *(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?) *"
_LONGEST = timedelta(days=36_500)


def parse_duration(text: str) -> timedelta:
    """
    >>> parse_duration("1h 30m").total_seconds()
    5400.0
    """
    written = text.strip().lower()
    if re.fullmatch(f"(?:{_PART})+", written):
        seconds = sum(float(number) * _UNITS[unit[0]] for number, unit in re.findall(_PART, written))
        if 1 <= seconds <= _LONGEST.total_seconds():
            return timedelta(seconds=seconds)
    raise ValueError(f"{text!r} is not a duration. Write a number and a unit, such as 90s, 15m, 24h, 7d or 2w.")


def format_duration(duration: timedelta) -> str:
    """The inverse of `parse_duration`. A day is written 24h, as people say it."""
    seconds = round(duration.total_seconds())
    unit = next(unit for unit in ("dhms" if seconds > _UNITS["d"] else "hms") if seconds % _UNITS[unit] == 0)
    return f"{seconds // _UNITS[unit]}{unit}"


def parse_moment(text: str, zone: tzinfo | None = None) -> datetime:
    """An ISO 8601 time or date, or epoch seconds or milliseconds. One with no zone is in `zone`, else the site's."""
    written = text.strip().upper()
    try:
        if re.fullmatch(r"\d{9,13}(\.\d+)?", written):
            number = float(written)
            return datetime.fromtimestamp(number / 1000 if number >= 1e11 else number, UTC)
        moment = datetime.fromisoformat(written)
        if 1970 <= moment.year < 3000:
            return moment if moment.tzinfo else moment.replace(tzinfo=zone or timezone.get_default_timezone())
    except ValueError:
        pass
    raise ValueError(f"{text!r} is not a time from 1970 on. Write it as 2026-03-09, 2026-03-09T14:30 or with +08:00.")
