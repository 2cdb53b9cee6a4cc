"""Where HTTP is read and refused otherwise than gunicorn would."""

import os
import socket
from contextlib import suppress
from http import HTTPStatus
from string import punctuation
from urllib.parse import quote_from_bytes

import gevent
import msgspec
from gunicorn.http.body import ChunkedReader
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.http.message import Request

from thirty_one.game.refusal import Refusal
from thirty_one.telemetry.logs import log, log_failure

_MOST_TO_SKIP = 64 * 1024


class TypedRequest(Request):
    def parse_request_line(self, line_bytes: bytes) -> None:
        """curl sends `?cards=A♠` as it was typed, which gunicorn would refuse."""
        if not line_bytes.isascii():
            line_bytes = quote_from_bytes(line_bytes, safe=punctuation + " ").encode()
        super().parse_request_line(line_bytes)

    def should_close(self) -> bool:
        return self.has_much_unread() or super().should_close()

    def has_much_unread(self) -> bool:
        """To keep the connection, gunicorn would read all the rest, while other requests wait."""
        reader = getattr(self.body, "reader", None)
        if isinstance(reader, ChunkedReader):
            return reader.parser is not None
        return getattr(reader, "length", 0) > _MOST_TO_SKIP


def refuse(client: socket.socket, error: Exception, cors_origins: tuple[str, ...]) -> None:
    """In place of gunicorn's answer, which is HTML and logs the offending line, secrets and all."""
    from thirty_one.api.envelope import cors_headers
    from thirty_one.api.problems import CODES, PROBLEM_JSON, document, internal_error

    request_id = os.urandom(8).hex()
    if isinstance(error, LimitRequestLine | LimitRequestHeaders):
        refusal = Refusal("too_large", "The limits are 4 KB for the URL, and 100 headers of 8 KB each.")
    elif isinstance(error, ParseException | OSError):
        refusal = Refusal("bad_request", f"This is not valid HTTP ({type(error).__name__}).")
    else:
        refusal = internal_error(request_id)
        log_failure("A request failed.", error, request_id=request_id)
    status, body = HTTPStatus(CODES[refusal.code][0]), msgspec.json.encode(document(refusal)) + b"\n"
    log("info", "request", status=status.value, request_id=request_id, route="other", code=refusal.code)
    headers = [("Content-Type", PROBLEM_JSON), ("Content-Length", str(len(body))), ("Connection", "close")]
    headers += [("X-Request-Id", request_id), *cors_headers(cors_origins, None)]
    head = "".join(f"{name}: {value}\r\n" for name, value in headers)
    say_goodbye(client, f"HTTP/1.1 {status.value} {status.phrase}\r\n{head}\r\n".encode() + body)


def say_goodbye(client: socket.socket, last_words: bytes = b"") -> None:
    """Reads on for a moment, as closing on unread input would reset the answer away."""
    with suppress(OSError), gevent.Timeout(2, TimeoutError):
        client.sendall(last_words)
        client.shutdown(socket.SHUT_WR)
        while client.recv(65536):
            gevent.sleep(0.001)  # a fast sender would otherwise have the worker to itself
