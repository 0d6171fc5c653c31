"""Open connections only to addresses that are allowed, and end them at a deadline."""

import socket
import time
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from ssl import SSLContext
from typing import Any

import httpcore

from scholars.protocols.errors import HarvestError

SECONDS_TO_CONNECT = 15
GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")
# Not global, though some Python releases say that they are.
SPECIAL = [ip_network(block) for block in ("192.0.0.0/24", "192.88.99.0/24", "3fff::/20")]


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in NAT64 else None
        if inner := address.ipv4_mapped or address.sixtofour or translated:
            return is_public(inner)
        if address not in GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in b for b in SPECIAL)


def plain_host(host: str) -> str:
    return host.strip().strip("[]").rstrip(".").lower()


class Guard(httpcore.NetworkBackend):
    """Every connection is made here, so a redirect is checked just as a first request is."""

    def __init__(self, private_hosts: Iterable[str]) -> None:
        self.private_hosts = set(map(plain_host, private_hosts))
        self.deadline = 0.0

    def seconds_left(self) -> float:
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise httpcore.ReadTimeout
        return left

    def allowed_addresses(self, host: str, port: int) -> list[str]:
        try:
            answers = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError) as error:
            raise httpcore.ConnectError("no host of that name was found") from error
        addresses = [str(sockaddr[0]) for _family, _type, _protocol, _name, sockaddr in answers]
        public = all(is_public(ip_address(address)) for address in addresses)
        if not public and plain_host(host) not in self.private_hosts:
            raise HarvestError(
                f"{host} is at a private address. To allow it, name it in COLLEGIA_PRIVATE_HOSTS."
            )
        return addresses

    def connect_tcp(self, host: str, port: int, *args: Any, **options: Any) -> "TimedStream":
        failure: Exception = httpcore.ConnectError("it has no address")
        # By number, as a second look-up of the name could give another answer.
        for address in self.allowed_addresses(host, port):
            seconds = min(SECONDS_TO_CONNECT, self.seconds_left())
            try:
                return TimedStream(httpcore.SyncBackend().connect_tcp(address, port, seconds), self)
            except (httpcore.ConnectError, httpcore.ConnectTimeout) as error:
                failure = error
        raise failure


class TimedStream(httpcore.NetworkStream):
    """A time-out for each read would let a server that drips bytes go on for ever."""

    def __init__(self, stream: httpcore.NetworkStream, guard: Guard) -> None:
        self.stream = stream
        self.guard = guard

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self.stream.read(max_bytes, self.guard.seconds_left())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self.stream.write(buffer, self.guard.seconds_left())

    def start_tls(
        self,
        ssl_context: SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> "TimedStream":
        secured = self.stream.start_tls(ssl_context, server_hostname, self.guard.seconds_left())
        return TimedStream(secured, self.guard)

    def close(self) -> None:
        self.stream.close()

    def get_extra_info(self, info: str) -> Any:
        return self.stream.get_extra_info(info)
