"""Keyed hashes, which stand in for readers, networks and imported rows."""

from collections.abc import Callable
from datetime import datetime
from hashlib import blake2b

from portal.activity.models import Secret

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
