"""What every request gets: an id, the common headers, a log line and a count."""

import os
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from thirty_one.telemetry.logs import log
from thirty_one.telemetry.metrics import count_request

Headers = list[tuple[str, str]]

_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{8,64}")
_METHODS = ("GET", "POST", "HEAD", "OPTIONS")
_PROBES = ("/healthz", "/readyz", "/metrics")
_EXPOSED = ("Access-Control-Expose-Headers", "Date, Location, Retry-After, WWW-Authenticate, X-Request-Id")
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Cache-Control, Content-Type, Idempotency-Key, Last-Event-ID, X-API-Key, X-Request-Id",
    ),
    ("Access-Control-Max-Age", "7200"),
]


def cors_headers(allowed: tuple[str, ...], origin: str | None) -> Headers:
    if "*" in allowed:
        return [("Access-Control-Allow-Origin", "*"), _EXPOSED]
    headers = [("Access-Control-Allow-Origin", origin), _EXPOSED] if origin and origin in allowed else []
    return [*headers, ("Vary", "Origin")]


class Envelope:
    def __init__(self, app: WSGIApplication, cors_origins: tuple[str, ...]) -> None:
        self._app = app
        self._origins = cors_origins

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()
        given = environ.get("HTTP_X_REQUEST_ID")
        request_id = given if given and _REQUEST_ID.fullmatch(given) else os.urandom(8).hex()
        method = environ["REQUEST_METHOD"] if environ["REQUEST_METHOD"] in _METHODS else "other"
        # Routes fill this in. The path itself is never logged: it may hold an invite.
        facts = environ["thirty_one.facts"] = {"request_id": request_id, "method": method, "route": "other"}

        def respond(status: str, headers: Headers, exc_info: Any = None) -> Any:
            seconds = time.perf_counter() - began
            count_request(method, facts["route"], status[:3], seconds)
            if status[0] == "5" or facts["route"] not in _PROBES:
                level = "warning" if status[0] == "5" else "info"
                log(level, "request", status=int(status[:3]), ms=round(seconds * 1000, 2), **facts)
            headers.append(("X-Request-Id", request_id))
            if facts["route"].startswith("/v1/") or status[0] > "3":
                headers.append(("Cache-Control", "no-store"))
            headers += cors_headers(self._origins, environ.get("HTTP_ORIGIN"))
            return start_response(status, headers, exc_info)

        if method == "OPTIONS" and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ:
            respond("204 No Content", list(_PREFLIGHT))
            return []
        return self._app(environ, respond)
