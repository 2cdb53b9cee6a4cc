"""Reading a request's body, within limits, as JSON in any Unicode encoding."""

import json
import re
from typing import Any, NoReturn
from wsgiref.types import WSGIEnvironment

import gevent

from thirty_one.api.extensions.fields import quoted
from thirty_one.errors import Refusal, invalid

MOST_BYTES = 64 * 1024
MOST_DEPTH = 8
BODY_SECONDS = 10

_STRING_OR_MARK = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]|NaN|-?Infinity', re.DOTALL)


def read_body(environ: WSGIEnvironment) -> bytes:
    too_large = int(environ.get("CONTENT_LENGTH") or 0) > MOST_BYTES
    try:
        with gevent.Timeout(BODY_SECONDS, TimeoutError):
            raw = b"" if too_large else environ["wsgi.input"].read(MOST_BYTES + 1)
    except OSError:
        raise Refusal(
            "bad_request", "The body was cut off, badly chunked or too slow. Send it again."
        ) from None
    if too_large or len(raw) > MOST_BYTES:
        raise Refusal("too_large", f"A body may have at most {MOST_BYTES} bytes.")
    if len(raw) < int(environ.get("CONTENT_LENGTH") or 0):  # or a lost body would read as {}
        raise Refusal("bad_request", "The body is shorter than its Content-Length. Send it again.")
    return raw


def parse_body(raw: bytes) -> dict[str, Any]:
    text = _decoded(raw)
    if not text.strip():
        return {}
    if text.count("[") + text.count("{") > MOST_DEPTH:
        _check_depth(text)
    try:
        body = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        _malformed(error.msg.removesuffix(" at"), text, error.pos)
    except ValueError:
        raise invalid("body", "A number in it has far too many digits.") from None
    except _NotANumber:
        word = next(mark for mark in _STRING_OR_MARK.finditer(text) if mark[0][0] in "NI-")
        _malformed(f"{word[0]} is no JSON value", text, word.start())
    if not isinstance(body, dict | None):
        raise invalid("body", "Send a JSON object, in curly braces.")
    return body or {}


def _decoded(raw: bytes) -> str:
    encoding = json.detect_encoding(raw)
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        readable = raw[: error.start].decode(encoding, "replace")
        _malformed("The text is not UTF-8", readable, len(readable))


def _check_depth(text: str) -> None:
    depth = 0
    for mark in _STRING_OR_MARK.findall(text):
        depth += (mark in "[{") - (mark in "]}")
        if depth > MOST_DEPTH:
            raise invalid("body", f"It may nest at most {MOST_DEPTH} deep.")


def _malformed(why: str, text: str, position: int) -> NoReturn:
    line, column = text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position)
    detail = f"The body is not JSON. {why} at line {line}, column {column}."
    raise Refusal("malformed_json", detail, line=line, column=column) from None


def without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if found.setdefault(name, value) != value:
            raise invalid(quoted(name), "It is given twice, with different values.")
    return found


class _NotANumber(Exception):
    pass


def _refuse_constant(word: str) -> NoReturn:
    raise _NotANumber


_DECODER = json.JSONDecoder(object_pairs_hook=without_duplicates, parse_constant=_refuse_constant)
