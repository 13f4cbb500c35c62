"""Web servers' logs in the combined format, as rows of a click file."""

import re
from collections import Counter
from collections.abc import Iterator

import polars as pl

from portal.activity.channels import Channels
from portal.activity.models import Reason
from portal.base.models import Site
from portal.intake.checks import SOUND, each_distinct, fail
from portal.intake.files.lines import InputFile, line_faults
from portal.intake.report import Refusal

SEARCH_PAGES = r"^/(index\.\w+)?\?|^[^?]*(search|such|find|result|busca|cherche|cerca|zoek)"
_QUOTED = r'(?:[^"\\]|\\.)*'
_LINE = (
    r"^(?:(?P<host>[\w.-]+)(?::\d+)? )??(?P<address>\S+) \S+ \S+ \[(?P<time>[^\]]+)\] "
    rf'"(?P<request>{_QUOTED})" (?P<status>\d{{3}}) \S+(?: "(?P<referrer>{_QUOTED})" "(?P<agent>{_QUOTED})".*|\s*)$'
)
_ASSET = (
    r"(?i)^[^?]*(\.(css|m?js|map|json|xml|rss|atom|txt|ico|png|jpe?g|gif|svg|webp|avif|bmp|woff2?|ttf|otf|eot|swf"
    r"|mp[34]|m4[as]|webm|ogg|wav|m3u8|ts|vtt|pdf|zip|t?gz|bz2|xz|tar|jar|deb|rpm|gem|exe|dmg|wasm|webmanifest)"
    r"|/(feed|rss|atom)/?)(\?|$)|^/(\.well-known|api|wp-json|wp-admin|cdn-cgi)/"
)


def is_access_log(head: str) -> bool:
    return re.search(r'^(\S+ ){3,4}\[\d\d/\w{3}/\d{4}:[^\]]+\] "', head[:10_000], re.MULTILINE) is not None


def requests(file: InputFile, origin: str) -> Iterator[pl.DataFrame]:
    """A page of the site's own search is a search, and any other page a view."""
    channels = Channels(Site.load())
    for block in file.blocks():
        rows = _fields(block)
        if not origin and rows["host"].null_count() == rows.height:
            origin = _origin_in(file)
        path, status = pl.col("path"), pl.col("status")
        searched = rows.select(pl.when(path.str.contains(f"(?i){SEARCH_PAGES}")).then(path)).to_series()
        rows = rows.with_columns(query=each_distinct(searched, lambda page: channels.query_in(page) or None))
        site = pl.coalesce("https://" + pl.col("host"), pl.lit(origin))
        yield rows.select(
            *("line", "raw", "fault", "time", "address", "agent", "referrer", "query"),
            url=pl.when(pl.col("query").is_null()).then(site + path),
            dropped=pl.coalesce(
                pl.when(when & SOUND).then(pl.lit(reason))
                for reason, when in {
                    Reason.HEAD.value: pl.col("method") == "HEAD",
                    Reason.ASSET.value: path.str.contains(_ASSET),
                    Reason.ERROR.value: ~status.is_in(["200", "203", "304"]) | path.is_null(),
                    "not_a_view": pl.col("method") != "GET",
                }.items()
            ),
        )


def _fields(block: pl.DataFrame) -> pl.DataFrame:
    rows = block.filter(pl.col("raw").str.contains(r"\S").fill_null(True))
    rows = rows.with_columns(line_faults(), fields=pl.col("raw").str.extract_groups(_LINE)).unnest("fields")
    rows = fail(rows, pl.col("status").is_null(), "not a line of a combined-format access log")
    request = pl.col("request").str.splitn(" ", 3).struct
    # Servers write a byte outside ASCII as \xE5, where a URL has %E5.
    target = request[1].str.replace(r"^https?://[^/]*", "").str.replace_all(r"\x", "%", literal=True)
    return rows.with_columns(
        pl.col("referrer").str.replace_all(r"\x", "%", literal=True),
        method=request[0],
        path=pl.when(target.str.starts_with("/")).then(target),
    )


def _origin_in(file: InputFile) -> str:
    """A log does not name its site, but the site's pages are what its style sheets and scripts are loaded from."""
    origins: Counter[str] = Counter()
    for block in file.blocks():
        rows = _fields(block).with_columns(origin=pl.col("referrer").str.extract(r"^(https?://[^/?#]+)"))
        from_here = pl.col("referrer").str.extract(r"^https?://[^/]+(/[^#]+)").is_in(rows["path"].implode())
        own = rows.filter(from_here | pl.col("path").str.contains(r"\.(css|js)(\?|$)"))
        origins.update(own["origin"].drop_nulls())
        if origins.total() >= 100:
            break
    if not origins:
        raise Refusal("the log does not show which site it is from. Add --site https://HOST.")
    return origins.most_common(1)[0][0]
