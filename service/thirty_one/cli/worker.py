"""gunicorn's gevent worker, made to stop promptly and to refuse in problem documents."""

import gc
import os
from contextlib import suppress
from http import HTTPStatus
from string import punctuation
from typing import Any
from urllib.parse import quote_from_bytes

import gevent
import msgspec
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.http.message import Request
from gunicorn.http.parser import RequestParser
from gunicorn.workers.ggevent import GeventWorker

from thirty_one.cli.master import Master
from thirty_one.game.refusal import Refusal
from thirty_one.telemetry.logs import log, log_failure

_LAST_CALL_SECONDS = 0.5  # for a request that is on its way over an idle connection


class _Idle(gevent.Timeout):
    """The wait for a connection's next request."""

    waiting: set["gevent.Greenlet[..., Any]"] = set()  # noqa: RUF012

    def __enter__(self) -> "_Idle":
        self.waiting.add(gevent.getcurrent())  # type: ignore[arg-type]
        return super().__enter__()

    def __exit__(self, *error: Any) -> Any:
        self.waiting.discard(gevent.getcurrent())
        return super().__exit__(*error)


class _TypedRequest(Request):
    def parse_request_line(self, line_bytes: bytes) -> None:
        """curl sends `?cards=A♠` as it was typed, which gunicorn would refuse."""
        if not line_bytes.isascii():
            line_bytes = quote_from_bytes(line_bytes, safe=punctuation + " ").encode()
        super().parse_request_line(line_bytes)


class Worker(GeventWorker):
    app: Master

    def run(self) -> None:
        RequestParser.mesg_class = _TypedRequest
        gc.freeze()  # what was imported stays for good, so no collection need look at it again
        gevent.spawn(self._let_go_when_stopping)
        super().run()

    def timeout_ctx(self) -> Any:
        return _Idle(self.cfg.keepalive, False)  # type: ignore[arg-type]

    def handle_error(self, req: Any, client: Any, addr: Any, exc: BaseException) -> None:
        """In place of gunicorn's, which answers in HTML and logs the offending line, secrets and all."""
        from thirty_one.api.envelope import cors_headers
        from thirty_one.api.problems import CODES, PROBLEM_JSON, document, internal_error

        if not isinstance(exc, Exception):  # the worker is stopping
            return
        request_id = os.urandom(8).hex()
        if isinstance(exc, LimitRequestLine | LimitRequestHeaders):
            refusal = Refusal("too_large", "The limits are 4 KB for the URL, and 100 headers of 8 KB each.")
        elif isinstance(exc, ParseException | OSError):
            refusal = Refusal("bad_request", f"This is not valid HTTP ({type(exc).__name__}).")
        else:
            refusal = internal_error(request_id)
            log_failure("A request failed.", exc, request_id=request_id)
        status, body = HTTPStatus(CODES[refusal.code][0]), msgspec.json.encode(document(refusal))
        log("info", "request", status=status.value, request_id=request_id, route="other", code=refusal.code)
        headers = [
            ("Content-Type", PROBLEM_JSON),
            ("Content-Length", str(len(body))),
            ("Connection", "close"),
        ]
        headers += [("X-Request-Id", request_id), *cors_headers(self.app.settings.cors_origins, None)]
        head = "".join(f"{name}: {value}\r\n" for name, value in headers)
        with suppress(OSError), gevent.Timeout(1, TimeoutError):
            client.sendall(f"HTTP/1.1 {status.value} {status.phrase}\r\n{head}\r\n".encode() + body)
            client.shutdown(1)
            while client.recv(65536):  # closing on unread input would reset the answer away
                pass

    def _let_go_when_stopping(self) -> None:
        """Streams and idle connections would hold a SIGTERM for the whole graceful time-out."""
        while self.alive:
            gevent.sleep(0.1)
        self.app.on_stop()
        while True:
            gevent.sleep(_LAST_CALL_SECONDS)
            gevent.killall(list(_Idle.waiting), block=False)
