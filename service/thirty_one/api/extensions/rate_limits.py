"""Rate limits on routes, and whom they count by."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from typing import Any

from flask import request

from thirty_one.api.extensions.context import current_runtime, request_context
from thirty_one.api.extensions.openapi import Handler, problems
from thirty_one.api.extensions.proxies import is_trusted_proxy, read_address
from thirty_one.errors import Refusal
from thirty_one.infra.rate_limits import Limit


def rate_limited(limit: Limit) -> Callable[[Handler], Handler]:
    """Counts every request to the route, and documents the 429. Put it below `@requires`."""

    def decorator(handler: Handler) -> Handler:
        @wraps(handler)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            once_per_request(limit)()
            return handler(*args, **kwargs)

        return problems("rate_limited")(wrapper)

    return decorator


def once_per_request(limit: Limit) -> Callable[[], None]:
    """For a use case to call when it is about to make something. It counts once, however often it retries."""
    return cache(
        lambda: current_runtime().rate_limiter.hit(limit, client_address(), request_context().account_id)
    )


@contextmanager
def limiting_guesses(limit: Limit, wrong: str = "not_found") -> Iterator[None]:
    """Only a refusal with the code `wrong` counts, and an account gets no more guesses than its address.

    Past the limit a right guess is refused too, or guessing would still work.
    """
    limiter, address = current_runtime().rate_limiter, client_address()
    callers = {None, request_context().account_id}
    for account_id in callers:
        limiter.check(limit, address, account_id)
    try:
        yield
    except Refusal as refusal:
        if refusal.code == wrong:
            for account_id in callers:
                limiter.hit(limit, address, account_id)
        raise


def client_address() -> str:
    """The nearest hop that is not one of our proxies. A client can forge whatever comes before that."""
    proxies = current_runtime().settings.trusted_proxies
    client = read_address(request.remote_addr or "")
    for hop in reversed(request.headers.get("X-Forwarded-For", "").split(",")):
        if not is_trusted_proxy(client, proxies):
            break
        if (named := read_address(hop)) is None:
            break
        client = named
    # In IPv6, one subscriber has a whole /64.
    return client.packed[:8].hex() if client else "unknown"
