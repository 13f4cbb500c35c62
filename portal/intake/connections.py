"""Connections that go only to public addresses, and that end at a deadline however slowly the server talks."""

import ssl
import time
from collections.abc import Collection
from contextvars import ContextVar
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from socket import SOCK_STREAM, getaddrinfo
from typing import Any

import httpcore

CONNECT_SECONDS = 10
_NAT64 = ip_network("64:ff9b::/96")

deadline: ContextVar[float] = ContextVar("deadline")  # on the monotonic clock; each thread has its own


def is_public(address: str) -> bool:
    """Whether `address` belongs to the open internet. An IPv4 address wrapped in IPv6 is judged as itself."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if ip.is_site_local:
            return False
        ip = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour or ip
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


def allowed_addresses(host: str, private_hosts: Collection[str]) -> list[str]:
    """Raises `httpcore.ConnectError` if `host` has none, or a private one that the admin has not allowed."""
    try:
        addresses = [str(found[4][0]) for found in getaddrinfo(host, None, type=SOCK_STREAM)]
    except (OSError, UnicodeError):
        raise httpcore.ConnectError("no host has that name") from None
    if host not in private_hosts and not all(map(is_public, addresses)):
        raise httpcore.ConnectError(
            "its address is private. To allow it, list it in the site settings under “private hosts”"
        )
    return addresses


def _time_left() -> float:
    left = deadline.get() - time.monotonic()
    if left <= 0:
        raise httpcore.ReadTimeout
    return left


class _TimedStream(httpcore.NetworkStream):
    def __init__(self, stream: httpcore.NetworkStream) -> None:
        self._stream = stream

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, _time_left())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, _time_left())

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        return _TimedStream(self._stream.start_tls(ssl_context, server_hostname, _time_left()))

    def close(self) -> None:
        self._stream.close()

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)


class GuardedBackend(httpcore.SyncBackend):
    """Connects to the very address that it checked, so a name cannot resolve differently in between."""

    def __init__(self, private_hosts: Collection[str]) -> None:
        self._private_hosts = private_hosts

    def connect_tcp(self, host: str, port: int, *args: Any, **kwargs: Any) -> httpcore.NetworkStream:
        for address in allowed_addresses(host, self._private_hosts):
            try:
                return _TimedStream(super().connect_tcp(address, port, min(_time_left(), CONNECT_SECONDS)))
            except (httpcore.ConnectError, httpcore.ConnectTimeout) as error:
                failure = error
        raise failure
