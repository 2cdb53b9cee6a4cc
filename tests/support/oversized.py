"""A request far past each limit of size and nesting, and a server with little memory and time for them."""

import json
import resource
import select
import socket
from contextlib import suppress
from http.client import HTTPResponse

from tests.support.server import Server

MEMORY_CAP = 256 * 2**20
CPU_SECONDS_CAP = 10
_AND_SO_ON = b"x" * 2**20  # a request that ends like this goes on for more than the cap
_POST = b"POST /v1/games HTTP/1.1\r\nHost: x\r\n"


def _post(body: object) -> bytes:
    raw = body if isinstance(body, bytes) else json.dumps(body).encode()
    return _POST + b"Content-Length: %d\r\n\r\n%b" % (len(raw), raw)


def _get(target: bytes, headers: bytes = b"") -> bytes:
    return b"GET %b HTTP/1.1\r\nHost: x\r\n%b\r\n" % (target, headers)


def oversized() -> dict[str, tuple[bytes, str]]:
    """By limit: the request, and the code of its refusal."""
    chunked = _POST + b"Transfer-Encoding: chunked\r\n\r\n"
    return {
        "body": (_POST + b"Content-Length: 999999999\r\n\r\n" + _AND_SO_ON, "too_large"),
        "chunked body": (chunked + b"fffffff\r\n" + _AND_SO_ON, "too_large"),
        "body in tiny chunks": (chunked + b"1\r\n \r\n" * 2**20, "too_large"),
        "chunk's size": (chunked + b"1;" + _AND_SO_ON, "bad_request"),
        "URL": (b"GET /" + _AND_SO_ON, "too_large"),
        "header": (_POST + b"X: " + _AND_SO_ON, "too_large"),
        "count of headers": (_get(b"/", b"X: x\r\n" * 2**20), "too_large"),
        "nesting": (_post(b"[" * 65_000), "invalid_request"),
        "digits": (_post(b'{"turn_seconds":' + b"9" * 65_000 + b"}"), "invalid_request"),
        "unknown fields": (_post({f"{n:x}": 0 for n in range(5000)}), "invalid_request"),
        "name": (_post(('{"name":"a' + "\u0301\u0316" * 16_000 + '"}').encode()), "invalid_request"),
        "entropy": (_post({"entropy": "x" * 65_000}), "invalid_request"),
        "word": (_post({"variant": "classic" * 9000}), "invalid_request"),
        "seed": (_post({"deal": {"seed": "x" * 65_000}}), "invalid_request"),
        "opponents": (_post({"opponents": ["x"] * 12_000}), "invalid_request"),
        "decks": (_post({"deal": {"decks": [[]] * 15_000}}), "invalid_request"),
        "deck": (_post({"deal": {"decks": [["x"] * 12_000]}}), "invalid_request"),
        "hand": (_get(b"/v1/score?cards=" + b"S" * 2000 + b"." * 2000), "invalid_request"),
        "page": (_get(b"/v1/games?limit=101"), "invalid_request"),
        "key": (_POST + b"Idempotency-Key: " + b"x" * 8000 + b"\r\n\r\n", "invalid_request"),
    }


def cap(server: Server) -> None:
    """Linux only."""
    for worker in server.workers():
        worker.rlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        worker.rlimit(resource.RLIMIT_CPU, (CPU_SECONDS_CAP, CPU_SECONDS_CAP))


def refusal_of(server: Server, request: bytes) -> str:
    """Sends until the server answers, as curl does, and returns the answer's code."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        rest, repeats = memoryview(request), 300 * request.endswith(_AND_SO_ON)
        with suppress(ConnectionError):
            while rest and not select.select([connection], [connection], [], 30)[0]:
                rest = rest[connection.send(rest[:16_384]) :]
                if repeats and not rest:
                    rest, repeats = memoryview(_AND_SO_ON), repeats - 1
        response = HTTPResponse(connection)
        response.begin()
        return str(json.load(response)["code"])
