"""From rows of a log, as text, to the searches and clicks that they describe."""

from datetime import date
from functools import lru_cache

import polars as pl
from django.conf import settings

from detection.text.analyser import tidy
from portal.activity.agents import robot_reason
from portal.activity.channels import Channels
from portal.activity.columns import normalised
from portal.activity.keys import IDENTITIES, READERS, DayKeys, hasher
from portal.activity.models import Channel, Reason
from portal.activity.models.log import LONGEST_QUERY
from portal.activity.networks import is_staff_address, parse_address
from portal.articles.addresses import LONGEST_URL, url_key
from portal.base.models.site import Site, entries
from portal.intake.bulk import writing
from portal.intake.checks import SOUND, convert, each_distinct, fail, limit, require, whole_numbers, with_texts

TEXTS = "user visitor address agent query url id position results referrer channel fault dropped".split()  # noqa: SIM905
_CHANNELS = {channel.name.lower().replace("_", ""): channel.value for channel in Channel} | {
    "search": Channel.SITE_SEARCH.value,
    "organic": Channel.SEARCH_ENGINE.value,
    "organicsearch": Channel.SEARCH_ENGINE.value,
    "organicsocial": Channel.SOCIAL.value,
    "paidsearch": Channel.CAMPAIGN.value,
    "email": Channel.CAMPAIGN.value,
}
_NOTHING = ["-", "NULL", "\\N", "(not set)"]  # what logs and database dumps write for no value


class ActionReader:
    """`origin` completes a URL that is a path alone; it defaults to the first of the site's own hosts."""

    def __init__(self, origin: str = "") -> None:
        self._site = Site.load()
        self._channels = Channels(self._site)
        self.origin = origin or next((f"https://{host}" for host in entries(self._site.hosts)), "")
        with writing():
            self._reader_key, self._identity_key = hasher(READERS), hasher(IDENTITIES)
        self._day_keys = lru_cache(maxsize=1000)(_day_keys)

    def check(self, rows: pl.DataFrame) -> pl.DataFrame:
        """Set `fault` or `dropped` on the rows that will not be stored. Needs `line` and `instant`."""
        rows = with_texts(rows, TEXTS)
        user, query, url, referrer = (
            pl.when(~pl.col(name).is_in(_NOTHING)).then(name) for name in ("user", "query", "url", "referrer")
        )
        rows = rows.with_columns(query, url, referrer, user=pl.coalesce(user, "visitor"))
        rows = limit(rows, user=200, query=LONGEST_QUERY, id=2048)
        rows = rows.with_columns(typed=_tidied(rows["query"]), username=_tidied(rows["user"]))
        rows = _without_addresses_as_names(rows)
        rows = fail(rows, pl.col("username").is_null() & pl.col("address").is_null(), "user is empty")
        rows = fail(rows, pl.col("typed").is_null() & pl.col("url").is_null(), "there is neither a query nor a URL")
        is_path = pl.col("url").str.contains("^/([^/]|$)")
        if self.origin:
            rows = rows.with_columns(url=pl.when(is_path).then(self.origin + pl.col("url")).otherwise("url"))
        else:
            rows = fail(rows, is_path, "url is a path alone; name its site with --site https://HOST")
        rows = convert(rows, "url", "key", url_key)
        rows = whole_numbers(whole_numbers(rows, "position", 2**31 - 1), "results", 2**31 - 1)
        robots = each_distinct(rows["agent"], lambda agent: robot_reason(agent))
        staff = each_distinct(rows["address"], self._staff)
        return require(rows, "instant").with_columns(dropped=pl.coalesce("dropped", robots, staff))

    def _staff(self, address: str) -> str | None:
        return Reason.STAFF_NETWORK.value if is_staff_address(address, self._site.staff_networks) else None

    def actions(self, checked: pl.DataFrame) -> pl.DataFrame:
        """The rows to store, with keys in place of addresses. `who` is a key that outlasts the day's salt."""
        rows = self._with_arrivals(self._with_keys(checked.filter(SOUND & pl.col("dropped").is_null())))
        typed = rows["typed"].fill_null("")
        return rows.select(
            *("line", "instant", "who", "reader", "network", "id", "url", "key", "channel"),
            username=pl.col("username").fill_null(""),
            query=typed,
            normal=normalised(typed),
            position="position_number",
            results="results_number",
            referrer=pl.col("referrer").fill_null("").str.head(LONGEST_URL),
        )

    def _with_keys(self, rows: pl.DataFrame) -> pl.DataFrame:
        named = each_distinct(rows["username"], self._reader_key, pl.Int64)
        rows = rows.with_columns(who=named, reader=named, network=pl.lit(0, pl.Int64))
        if rows["address"].null_count() == rows.height:
            return rows
        day = pl.col("instant").dt.convert_time_zone(settings.TIME_ZONE).dt.date()
        rows = rows.with_columns(pl.col("agent").fill_null(""), day=day)
        visitors = rows.select("day", "address", "agent").drop_nulls().unique()
        keys = pl.DataFrame(
            [self._visitor_keys(*visitor) for visitor in visitors.iter_rows()],
            schema=dict.fromkeys(["lasting", "daily", "net"], pl.Int64),
            orient="row",
        )
        rows = rows.join(visitors.hstack(keys), on=visitors.columns, how="left", maintain_order="left")
        return rows.with_columns(
            who=pl.coalesce("who", "lasting"), reader=pl.coalesce("reader", "daily"), network=pl.coalesce("net", 0)
        )

    def _visitor_keys(self, day: date, address: str, agent: str) -> tuple[int, int, int]:
        keys = self._day_keys(day)
        return self._identity_key(f"{address} {agent}"), keys.reader(address, agent), keys.network(address)

    def _with_arrivals(self, rows: pl.DataFrame) -> pl.DataFrame:
        """The channel that a row names, else the one that its referrer or its query shows."""
        named = pl.col("channel").str.to_lowercase().str.replace_all("[^a-z]", "")
        channels = [named.replace_strict(_CHANNELS, default=None, return_dtype=pl.Int64)]
        # Where a log has referrers, an empty one means a direct visit.
        if rows["referrer"].null_count() < rows.height or rows["agent"].str.len_bytes().sum():
            page = pl.col("url").str.replace("^([^/]*//[^/?]*)[^?]*", "$1")  # the path says nothing about a channel
            rows = rows.with_columns(page=page.fill_null(""), source=pl.col("referrer").fill_null(""))
            pairs = rows.select("page", "source").unique()
            found = [tuple(self._channels.arrival(*pair)) for pair in pairs.iter_rows()]
            arrivals = pl.DataFrame(found, schema={"arrival": pl.Int64, "carried": pl.String}, orient="row")
            rows = rows.join(pairs.hstack(arrivals), on=pairs.columns, how="left", maintain_order="left")
            rows = rows.with_columns(typed=pl.coalesce("typed", pl.when(pl.col("carried") != "").then("carried")))
            searched = pl.col("typed").is_not_null() & (pl.col("arrival") != Channel.SEARCH_ENGINE.value)
            channels.append(pl.when(~searched).then("arrival"))
        channels.append(pl.when(pl.col("typed").is_not_null()).then(Channel.SITE_SEARCH.value))
        return rows.with_columns(channel=pl.coalesce(*channels, Channel.UNKNOWN.value).cast(pl.Int16))


def _day_keys(day: date) -> DayKeys:
    with writing():
        return DayKeys(day)


def _tidied(texts: pl.Series) -> pl.Series:
    """`tidy` of each text, and null for an empty one. Most are tidy already."""
    text = pl.col(texts.name)
    odd = texts.to_frame().select(pl.when(text.str.contains(r"[\s\p{Cc}\p{Cf}--[ ]]|  |^ | $")).then(text)).to_series()
    tidied = pl.coalesce(each_distinct(odd, tidy), text)
    return texts.to_frame().select(pl.when(tidied != "").then(tidied)).to_series()


def _without_addresses_as_names(rows: pl.DataFrame) -> pl.DataFrame:
    """Some logs name a signed-out reader by their address, which must not be stored."""
    name = pl.col("username")
    likely = rows.select(pl.when(name.str.contains(r"^\[?[0-9a-fA-F]*[.:][0-9a-fA-F.:\]]+$")).then(name)).to_series()
    is_address = pl.lit(each_distinct(likely, lambda text: parse_address(text) is not None, pl.Boolean))
    return rows.with_columns(
        address=pl.coalesce("address", pl.when(is_address).then(name)),
        username=pl.when(is_address).then(None).otherwise(name),
    )
