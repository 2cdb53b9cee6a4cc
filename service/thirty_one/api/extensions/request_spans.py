"""WSGI middleware that gives each request a span. Imported only when tracing is on.

A span has what the request's log line has. It never has the URL, a header or an exception's message,
because those may hold an invite, a token, a name or a card.
"""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from opentelemetry import propagate, trace
from werkzeug.datastructures import EnvironHeaders

from thirty_one.api.extensions.context import request_context
from thirty_one.api.extensions.middleware import PROBES, method_and_route

_TRACER = trace.get_tracer("thirty_one")


def with_tracing(app: WSGIApplication) -> WSGIApplication:
    """The span ends when the answer starts, so a stream does not keep one open for an hour."""

    def traced(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"] in PROBES:
            return app(environ, start_response)

        def respond(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            if span.is_recording():
                _describe(span, environ, int(status[:3]))
            return start_response(status, headers, exc_info)

        with _TRACER.start_as_current_span(
            "HTTP",  # the route is not known yet
            context=propagate.extract(EnvironHeaders(environ)),
            kind=trace.SpanKind.SERVER,
            record_exception=False,
            set_status_on_exception=False,
        ) as span:
            return app(environ, respond)

    return traced


def _describe(span: trace.Span, environ: WSGIEnvironment, status: int) -> None:
    fields, (method, route) = request_context().fields(), method_and_route(environ)
    span.set_attributes({f"thirty_one.{name}": value for name, value in fields.items()})
    span.set_attribute("http.request.method", "_OTHER" if method == "other" else method)
    span.set_attribute("http.response.status_code", status)
    if method != "other":
        span.update_name(method if route == "other" else f"{method} {route}")
    if route != "other":
        span.set_attribute("http.route", route)
    if status >= 500:
        span.set_attribute("error.type", fields.get("code", str(status)))
        span.set_status(trace.StatusCode.ERROR)
