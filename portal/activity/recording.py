"""Live searches and clicks. Each is committed, or tallied under the reason why not, before its request is answered."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, Error, connections
from django.utils import timezone

from detection.text.analyser import normalise_query
from portal.activity.channels import clean_query
from portal.activity.drops import save_tally, tally_later
from portal.activity.models import Channel, Click, Reason, Search
from portal.activity.models.log import TYPING_PAUSE
from portal.activity.rules import Rules, current_rules, rules_are_kept
from portal.activity.throttle import throttle
from portal.activity.visitors import Reader, Visitor
from portal.articles.models import Article

log = logging.getLogger(__name__)

T = TypeVar("T")

RESULTS_READ_FOR = timedelta(minutes=15)  # how long after a search a click with its query is put down to it


class View(NamedTuple):
    article: int
    channel: Channel
    query: str = ""
    position: int | None = None
    search: int | None = None
    referrer: str = ""


def drop(reason: Reason) -> Reason:
    tally_later(reason)
    if not rules_are_kept():  # else the thread that keeps them saves the tally too
        save_tally()
    return reason


def counted(visitor: Visitor, store: Callable[[Reader, Rules], T]) -> T | Reason:
    """What `store` returns, or why the visitor was not counted. A failing database raises nothing."""
    for last_try in (False, True):
        try:
            rules = current_rules()
            if reason := visitor.excuse(rules):
                return drop(reason)
            return store(visitor.as_reader(rules), rules)
        except Error:
            if not forget_broken_connection() or last_try:
                if throttle.allows("complaints", 3):
                    log.exception("A search or click could not be stored")
                break
    return drop(Reason.NOT_STORED)


def forget_broken_connection() -> bool:
    """Whether this thread's connection was one that the server has since closed, so that a new one may do better."""
    connection = connections[DEFAULT_DB_ALIAS]
    broken = connection.connection is not None and not connection.is_usable()
    if broken:
        connection.close()
    return broken


def store_search(reader: Reader, typed: str, results: int | None) -> int:
    """Its id. A search that only goes on typing the reader's last one takes that one's place."""
    query, now = clean_query(typed), timezone.now()
    last = _rows(
        f"SELECT id, query FROM {Search._meta.db_table} WHERE time >= %s AND reader = %s ORDER BY time DESC LIMIT 1",
        [now - TYPING_PAUSE, reader.reader],
    )
    for pk, begun in last:
        if not normalise_query(query).startswith(normalise_query(begun)):
            continue
        if len(query) == len(begun):
            return pk
        if not Click.objects.filter(time__gte=now - TYPING_PAUSE, search=pk).exists():
            Search.objects.filter(pk=pk).delete()
    sql = f"INSERT INTO {Search._meta.db_table} ({_SHARED}, results) VALUES ({_marks(7)}) RETURNING id"
    return _rows(sql, [now, now, *reader, query, results])[0][0]


def search_before(reader: Reader, query: str) -> int | None:
    """The id of the reader's last search for `query`, if it was a short while ago."""
    recent = Search.objects.filter(time__gte=timezone.now() - RESULTS_READ_FOR, reader=reader.reader)
    return recent.filter(query=clean_query(query)).order_by("-time").values_list("pk", flat=True).first()


def store_view(reader: Reader, view: View, *, public_only: bool = False) -> str | None:
    """The article's URL. With no such article, nothing is stored. It takes one statement, as it is on each click."""
    now = timezone.now()
    sql, conditions = _view_statement(public_only)
    values = [now, now, *reader, view.query, view.position, view.search, int(view.channel), view.referrer]
    stored = _rows(sql, [*values, view.article, *conditions, view.article])
    return stored[0][0] if stored else None


_SHARED = "time, stored, reader, network, username, query"


@cache
def _view_statement(public_only: bool) -> tuple[str, tuple[Any, ...]]:
    articles = Article.objects.filter(pk=0)
    found, (_, *conditions) = (articles.public() if public_only else articles).values("pk").query.sql_with_params()
    return (
        f"INSERT INTO {Click._meta.db_table} ({_SHARED}, position, search_id, channel, referrer, article_id) "
        f"SELECT {_marks(10)}, found.* FROM ({found}) found "
        f"RETURNING (SELECT url FROM {Article._meta.db_table} WHERE id = %s)"
    ), tuple(conditions)


def _marks(count: int) -> str:
    return ", ".join(["%s"] * count)


def _rows(sql: str, values: list[Any]) -> list[tuple[Any, ...]]:
    connection = connections[DEFAULT_DB_ALIAS]
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(sql, [adapt(value) if isinstance(value, datetime) else value for value in values])
        return cursor.fetchall()
