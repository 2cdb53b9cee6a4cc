"""What code can look up during a request."""

from contextvars import ContextVar
from dataclasses import dataclass

from thirty_one.infra.runtime import Runtime


@dataclass
class RequestContext:
    """What a request's log line says about it, beyond its route and status."""

    request_id: str
    game_id: str | None = None
    account_id: str | None = None  # the caller's. Rate limits count by it
    code: str | None = None  # of the problem that it was answered with

    def fields(self) -> dict[str, str]:
        return {name: value for name, value in vars(self).items() if value}


# The middleware sets both. They are read often, and faster than through Flask's proxies.
CONTEXT: ContextVar[RequestContext] = ContextVar("context")
RUNTIME: ContextVar[Runtime] = ContextVar("runtime")
request_context, current_runtime = CONTEXT.get, RUNTIME.get
