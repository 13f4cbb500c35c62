"""What a user can say about their files, on the command line or with an upload."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from portal.articles.addresses import url_key

Order = Literal["dmy", "mdy", "ymd"]

PLACEHOLDER = r"\{(?:object_id|id)?\}"


@dataclass(frozen=True)
class Options:
    dry_run: bool = False
    timezone: str = ""
    date_order: Order | None = None
    encoding: str = ""
    column: Mapping[str, str] = field(default_factory=dict)
    source: str = ""
    site: str = ""
    url_template: str = ""


def zone_name(text: str) -> str:
    """The name of a zone, from that name in any letter case or from an offset in whole hours."""
    if hours := re.fullmatch(r"(?:UTC|GMT)?([+-](?:0?\d|1[0-2]))(?::?00)?", text.upper()):
        return f"Etc/GMT{-int(hours[1]):+}"  # these names have the sign reversed
    try:
        return ZoneInfo(text).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        for name in available_timezones():
            if name.lower() == text.lower():
                return name
    raise ValueError(f"{text!r} is not a time zone. Give a name such as Europe/Berlin.")


def encoding_name(text: str) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(), text).encoding
    except LookupError:
        raise ValueError(f"{text!r} is not an encoding. Give a name such as utf-8, cp1252 or gb18030.") from None


def column_choice(text: str) -> tuple[str, str]:
    column, _, name = text.partition("=")
    if not name.strip():
        raise ValueError(f"{text!r} does not name a column. Write it as time=NAME.")
    return column.strip().lower(), name.strip()


def site_origin(text: str) -> str:
    origin = (text if "://" in text else f"https://{text}").rstrip("/")
    url_key(origin)
    return origin


def url_template(text: str) -> str:
    if not re.search(PLACEHOLDER, text):
        raise ValueError("a URL template needs {id} where the object id goes, as in https://news.example/{id}.")
    url_key(re.sub(PLACEHOLDER, "1", text))
    return text
