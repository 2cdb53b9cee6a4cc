"""Rate limits on routes, and the client address that they count by."""

from collections.abc import Callable
from functools import wraps
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any

from flask import request

from thirty_one.api.extensions.context import current_runtime
from thirty_one.api.extensions.openapi import Handler, problems
from thirty_one.infra.rate_limits import Limit


def rate_limited(limit: Limit) -> Callable[[Handler], Handler]:
    """Counts every request to the route, and documents the 429."""

    def decorator(handler: Handler) -> Handler:
        @wraps(handler)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            hit_limit(limit)
            return handler(*args, **kwargs)

        return problems("rate_limited")(wrapper)

    return decorator


def hit_limit(limit: Limit) -> None:
    current_runtime().rate_limiter.hit(limit, client_address())


def check_limit(limit: Limit) -> None:
    current_runtime().rate_limiter.check(limit, client_address())


def client_address() -> str:
    """The nearest hop that is not one of our proxies. A client can forge whatever comes before that."""
    proxies = current_runtime().settings.trusted_proxies
    client = _address(request.remote_addr or "")
    for hop in reversed(request.headers.get("X-Forwarded-For", "").split(",")):
        if client is None or not any(client in network for network in proxies):
            break
        if (named := _address(hop)) is None:
            break
        client = named
    # In IPv6, one subscriber has a whole /64.
    return client.packed[:8].hex() if client else "unknown"


def _address(text: str) -> IPv4Address | IPv6Address | None:
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:  # some proxies add the port
        text = text.removeprefix("[").partition("]" if "]" in text else ":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
