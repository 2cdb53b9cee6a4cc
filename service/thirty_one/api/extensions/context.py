"""What code can look up during a request."""

from dataclasses import dataclass

from flask import current_app, request

from thirty_one.infra.runtime import Runtime

CONTEXT_KEY = "thirty_one.context"  # in the WSGI environ
RUNTIME_KEY = "thirty_one.runtime"  # in `app.extensions`


@dataclass(slots=True)
class RequestContext:
    """What a request's log line says about it, beyond its route and status."""

    request_id: str
    game_id: str | None = None
    account_id: str | None = None  # the caller's. Rate limits count by it
    code: str | None = None  # of the problem that it was answered with


def request_context() -> RequestContext:
    context: RequestContext = request.environ[CONTEXT_KEY]
    return context


def current_runtime() -> Runtime:
    runtime: Runtime = current_app.extensions[RUNTIME_KEY]
    return runtime
