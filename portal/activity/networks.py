"""Addresses, which are looked at and never stored."""

from collections.abc import Mapping
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from django.conf import settings

from portal.base.models.site import entries

Meta = Mapping[str, str]  # a WSGI environment, or a request's META


@lru_cache(maxsize=10_000)
def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the port, and a dual-stack socket writes an IPv4 address as IPv6."""
    host = text.strip()
    if host.startswith("[") or host.count(":") == 1:
        host = host.removeprefix("[").partition("]" if "]" in host else ":")[0]
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def network_of(text: str) -> str:
    """The /24 or /48 of an address, since one subscriber can hold that many. Empty if it is no address."""
    address = parse_address(text)
    return address.packed[: 3 if address.version == 4 else 6].hex() if address else ""


def subscriber_of(text: str) -> bytes:
    """An IPv4 address, or the /64 within which an IPv6 device picks addresses at will."""
    address = parse_address(text)
    return address.packed[:8] if address else b""


@lru_cache(maxsize=10_000)
def is_internal(text: str) -> bool:
    """Whether the address is loopback or private, as that of a proxy in front of us would be."""
    address = parse_address(text)
    return address is None or not address.is_global


@lru_cache(maxsize=4)
def _ranges(listed: str) -> tuple[IPv4Network | IPv6Network, ...]:
    return tuple(ip_network(entry, strict=False) for entry in entries(listed))


def is_staff_address(text: str, staff_networks: str) -> bool:
    """Whether the address lies in `Site.staff_networks`."""
    address = parse_address(text)
    return address is not None and any(address in network for network in _ranges(staff_networks))


def client_address(meta: Meta) -> str:
    """Each of our proxies appends its peer to X-Forwarded-For. Anything before those entries is the client's word."""
    hops = [*filter(None, meta.get("HTTP_X_FORWARDED_FOR", "").split(",")), meta.get("REMOTE_ADDR", "")]
    address = parse_address(hops[-1 - min(settings.PROXIES, len(hops) - 1)])
    return str(address or "")
