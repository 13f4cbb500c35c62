"""One reader's data: to hand over, or to erase."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.db import transaction

from portal.activity.keys import READERS, hasher
from portal.activity.models import Channel, Click, Search, Tombstone
from portal.activity.signals import reader_erased
from portal.base.roles import Role, role_of

_BATCH = 900


class Erased(NamedTuple):
    searches: int
    clicks: int
    account: bool


@dataclass(frozen=True)
class Person:
    key: int
    name: str = ""  # a pseudonym has none

    def __str__(self) -> str:
        return self.name or f"#{self.key % 2**64:016x}"

    @classmethod
    def named(cls, name: str) -> Self:
        """Whoever signs in under this name, or is called so in imported logs."""
        return cls(hasher(READERS)(name), name)

    def account(self) -> User | None:
        return User.objects.filter(username=self.name).first()

    def export(self) -> dict[str, Any]:
        searches = Search.objects.filter(reader=self.key).order_by("time", "pk")
        clicks = Click.objects.filter(reader=self.key).order_by("time", "pk")
        views = clicks.values_list("time", "article__url", "query", "position", "channel", "referrer")
        columns = ("time", "url", "query", "position", "channel", "referrer")
        return {
            "reader": str(self),
            "account": User.objects.filter(username=self.name)
            .values("username", "first_name", "last_name", "email", "date_joined", "last_login")
            .first(),
            "searches": list(searches.values("time", "query", "results")),
            "clicks": [
                dict(zip(columns, row, strict=True)) | {"channel": Channel(row[4]).name.lower()} for row in views
            ],
        }

    def erase(self) -> Erased:
        """Remove them from the log and from stored results. An editor's or admin's account stays."""
        # The log has no index on readers, so it is searched before the transaction makes clicks wait.
        columns = ("pk", "time", "query", "identity")
        searches = list(Search.objects.filter(reader=self.key).values(*columns))
        clicks = list(Click.objects.filter(reader=self.key).values(*columns, "article"))
        rows, account = [*searches, *clicks], self.account()
        closing = account is not None and not account.is_staff and role_of(account) is Role.READER
        with transaction.atomic():
            imported = (Tombstone(row["identity"]) for row in rows if row["identity"] is not None)
            Tombstone.objects.bulk_create(imported, _BATCH, ignore_conflicts=True)
            for model, found in ((Search, searches), (Click, clicks)):
                for start in range(0, len(found), _BATCH):
                    model.objects.filter(pk__in=[row["pk"] for row in found[start : start + _BATCH]]).delete()
            if self.name:
                AccessAttempt.objects.filter(username=self.name).delete()
            if account and closing:
                account.delete()
            if rows:
                reader_erased.send(
                    Person,
                    reader=self.key,
                    queries={row["query"] for row in rows} - {""},
                    articles={row["article"] for row in clicks},
                    first=min(row["time"] for row in rows),
                    last=max(row["time"] for row in rows),
                )
        return Erased(len(searches), len(clicks), closing)
