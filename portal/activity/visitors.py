"""Who is behind a request, and whether they count as a reader."""

from typing import Any, NamedTuple

from django.conf import settings

from portal.activity.agents import LONGEST_AGENT, robot_reason
from portal.activity.models import Reason
from portal.activity.networks import Meta, client_address, is_internal, is_staff_address, subscriber_of
from portal.activity.rules import Rules
from portal.activity.throttle import throttle
from portal.base.roles import Role, role_of

OPT_OUT_COOKIE = "groundswell_opt_out"
_PURPOSES = ("HTTP_SEC_PURPOSE", "HTTP_PURPOSE", "HTTP_X_PURPOSE", "HTTP_X_MOZ")


class Reader(NamedTuple):
    reader: int
    network: int
    username: str


class Visitor:
    """`user` is whoever is signed in, if anybody is."""

    def __init__(self, meta: Meta, user: Any = None) -> None:
        self.meta, self.user = meta, user if user is not None and user.is_authenticated else None
        self.address = client_address(meta)
        self.agent = meta.get("HTTP_USER_AGENT", "")[:LONGEST_AGENT]
        # Behind a proxy that we were not told of, all readers have its address. What it forwards cannot be believed,
        # but it tells them apart as well as their user agents do.
        self._hidden = is_internal(self.address)
        self._marks = self.agent + meta.get("HTTP_X_FORWARDED_FOR", "")[-100:] if self._hidden else self.agent

    def within_rate(self, act: str, limit: int = 0) -> bool:
        client = (self.address, self._marks) if self._hidden else subscriber_of(self.address)
        return throttle.allows(hash((act, client)), limit or settings.READER_RATE)

    def excuse(self, rules: Rules) -> Reason | None:
        """Why they are not counted, if they are not."""
        meta = self.meta
        if meta["REQUEST_METHOD"] == "HEAD":
            return Reason.HEAD
        if any(meta[name].lower().startswith(("prefetch", "preview")) for name in _PURPOSES if name in meta):
            return Reason.PREFETCH
        if robot := robot_reason(self.agent):
            return robot
        if meta.get("HTTP_SEC_GPC") == "1":
            return Reason.PRIVACY_SIGNAL
        if f"{OPT_OUT_COOKIE}=1" in meta.get("HTTP_COOKIE", ""):
            return Reason.OPTED_OUT
        if self.user and (self.user.is_staff or role_of(self.user) >= Role.EDITOR):
            return Reason.STAFF
        if rules.site.staff_networks and is_staff_address(self.address, rules.site.staff_networks):
            return Reason.STAFF_NETWORK
        return None

    def as_reader(self, rules: Rules) -> Reader:
        network = rules.day_keys.network(self.address)
        if self.user:
            name = self.user.get_username()
            return Reader(rules.named(name), network, name)
        return Reader(rules.day_keys.reader(self.address, self._marks), network, "")
