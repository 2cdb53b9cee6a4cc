"""Rate limits on routes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from typing import Any

from thirty_one.api.extensions.context import current_runtime, request_context
from thirty_one.api.extensions.openapi import Handler, problems
from thirty_one.api.extensions.proxies import client_address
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
    limiter, account_id = current_runtime().rate_limiter, request_context().account_id
    return cache(lambda: limiter.hit(limit, client_address(), account_id))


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
