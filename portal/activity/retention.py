"""Taking identities out of old rows. Signed-out readers need nothing: their pseudonyms went with the day's salt."""

from datetime import UTC, datetime, timedelta

from django.db import connection, transaction
from django.utils import timezone

from portal.activity.keys import Hasher, hasher
from portal.activity.models import Click, Search, Secret
from portal.activity.models.rollups import hour_of, log_rewritten
from portal.base.locks import exclusive
from portal.base.models import Site

_ALIASES = "aliases"
_BATCH = 2000  # rows in a transaction, which on SQLite makes clicks wait


def remove_old_identities() -> int:
    """Give each named reader of the expired rows a random key in place of their own, and return how many rows.

    Whole days expire together, under one secret that is then deleted. So a reader is still one reader within a day
    or an imported file, and can no longer be named or followed from day to day.
    """
    with exclusive("retention"):
        moment = timezone.now() - timedelta(days=min(Site.load().identity_days, 36_500))
        cutoff = moment.astimezone(timezone.get_default_timezone()).replace(hour=0, minute=0, second=0, microsecond=0)
        alias = hasher(_ALIASES)  # a row, so that a pass which is cut short goes on under the same one
        count = sum(_anonymise(model, cutoff.astimezone(UTC), alias) for model in (Search, Click))
        Secret.objects.filter(name=_ALIASES).delete()
    return count


def _anonymise(model: type[Search | Click], cutoff: datetime, alias: Hasher) -> int:
    expired = model.objects.filter(stored__lt=cutoff).exclude(username="").order_by("pk")
    count = last = 0
    while rows := list(expired.filter(pk__gt=last).values_list("pk", "reader", "time")[:_BATCH]):
        with transaction.atomic(), connection.cursor() as cursor:
            log_rewritten(hour_of(time) for _, _, time in rows)
            cursor.execute(
                f"UPDATE {model._meta.db_table} SET username = '', reader = new.column2 "
                f"FROM (VALUES {', '.join(['(%s, %s)'] * len(rows))}) AS new WHERE id = new.column1",
                [value for pk, reader, _ in rows for value in (pk, alias(str(reader)))],
            )
        count, last = count + len(rows), rows[-1][0]
    return count
