"""How much each token or address has asked for this minute, over all web processes.

Ninja's throttles take no lock, so processes overwrite each other's counts, and they have no
weights. The `limits` library shares its counts only through a server, such as Redis.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from collegia.api.common.errors import TooFast
from collegia.models import ApiToken
from keywords.runtime.hashing import number_for
from scholars.database.locks import lock

COSTLY = 5
CALLER = "collegia.caller"
# Callers share a few cache entries. With one each, a crowd could push sign-in counts out.
CACHE_ENTRIES = 32


def count_request(request: HttpRequest, token: ApiToken | None) -> None:
    request.META[CALLER] = number_for(token.digest if token else client_address(request))
    charge(request.META[CALLER], 1)


def costly(route: Callable[..., Any]) -> Callable[..., Any]:
    """For a route that ranks or searches."""

    @wraps(route)
    def surcharged(request: HttpRequest, **arguments: Any) -> Any:
        charge(request.META[CALLER], COSTLY - 1)
        return route(request, **arguments)

    surcharged.__doc__ = f"{route.__doc__} It counts as {COSTLY} requests."
    return surcharged


def client_address(request: HttpRequest) -> str:
    """Only what our own proxy has added to X-Forwarded-For is believed."""
    proxies = getattr(settings, "ALLAUTH_TRUSTED_PROXY_COUNT", 0)
    peer = request.META.get("REMOTE_ADDR", "")
    hops = [*request.headers.get("X-Forwarded-For", "").split(","), peer]
    try:
        address = ip_address(hops[-1 - proxies].strip())
    except (ValueError, IndexError):
        return peer
    if isinstance(address, IPv6Address):  # one machine may have a whole /64
        return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return str(address)


def charge(caller: int, cost: int) -> None:
    """Raises TooFast if the caller has too little left."""
    name = f"api-rate-{caller % CACHE_ENTRIES}"
    # A full disk must not stop people from reading.
    with suppress(OSError), lock(name):
        minute, second = divmod(int(time.time()), 60)
        spent = cache.get(name, {}).get(minute, {})
        total = spent.get(caller, 0) + cost
        if total > settings.API_RATE:
            raise TooFast(settings.API_RATE, 60 - second)
        cache.set(name, {minute: spent | {caller: total}}, 60)
