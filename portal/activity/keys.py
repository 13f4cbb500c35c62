"""Keyed hashes, which stand in for readers, networks and imported rows."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from hashlib import blake2b

from django.utils import timezone

from portal.activity.models import Secret
from portal.activity.networks import network_of

Hasher = Callable[[str], int]

READERS = "readers"  # the lasting key for usernames and imported users
IDENTITIES = "identities"  # the lasting key for imported rows


def hasher(name: str, expires: datetime | None = None) -> Hasher:
    """Text to a signed 64-bit key, under the secret called `name`, which is made on first use."""
    secret, _ = Secret.objects.get_or_create(name=name, defaults={"expires": expires})
    keyed = blake2b(key=bytes.fromhex(secret.value), digest_size=8)

    def key_of(text: str) -> int:
        state = keyed.copy()
        state.update(text.encode())
        return int.from_bytes(state.digest(), signed=True)

    return key_of


class DayKeys:
    """Pseudonyms for one day of the site's calendar. Once its salt is deleted, nobody can work them out again."""

    def __init__(self, day: date) -> None:
        # An old log gets a salt for each of its days, and those go tonight with today's.
        zone = timezone.get_default_timezone()
        tomorrow = timezone.localdate(timezone=zone) + timedelta(days=1)
        self._key_of = hasher(f"salt {day}", datetime.combine(tomorrow, time(), zone))

    def reader(self, address: str, agent: str) -> int:
        return self._key_of(f"reader {address} {agent!a}")

    def network(self, address: str) -> int:
        """0 if `address` is not an IP address."""
        network = network_of(address)
        return self._key_of(f"network {network}") if network else 0


def delete_old_salts() -> None:
    Secret.objects.filter(expires__lte=timezone.now()).delete()
