"""Reading a request's body, within limits: as JSON or as a flat form, whatever its Content-Type says."""

import codecs
import json
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NoReturn
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

from thirty_one.api.extensions.fields import quoted
from thirty_one.api.extensions.json_mistakes import likely_mistake
from thirty_one.errors import FieldReason, Refusal, invalid

MOST_BYTES = 64 * 1024
MOST_DEPTH = 8

_STRING_OR_MARK = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]|NaN|-?Infinity', re.DOTALL)
_FORM = re.compile(rb"\s*[A-Za-z_][\w.%+\[\]-]*=")
# Python's codecs also include some that are no character sets, and some of those are slow.
_CHARSET = re.compile(r"(utf-(8|16|32)|ascii|iso8859|cp|mac-|koi8|shift_jis|euc_|gb|big5|tis-)")


def read_body(environ: WSGIEnvironment) -> bytes:
    too_large = int(environ.get("CONTENT_LENGTH") or 0) > MOST_BYTES
    try:
        raw = b"" if too_large else environ["wsgi.input"].read(MOST_BYTES + 1)
    except OSError:  # the server raises this for broken chunks and for a slow sender too
        raise Refusal(
            "bad_request", "The body was cut off, badly chunked or too slow. Send it again."
        ) from None
    if too_large or len(raw) > MOST_BYTES:
        raise Refusal("too_large", f"A body may have at most {MOST_BYTES} bytes.")
    if len(raw) < int(environ.get("CONTENT_LENGTH") or 0):  # or a lost body would read as {}
        raise Refusal("bad_request", "The body is shorter than its Content-Length. Send it again.")
    return raw


def parse_body(
    raw: bytes, charset: str | None = None, list_fields: Collection[str] = (), example: str = "{}"
) -> dict[str, Any]:
    """`charset` is the declared one. `example` is a body that would work, for messages."""
    try:
        if _FORM.match(raw):
            return _parse_form(raw, charset, list_fields)
        text = _decoded(raw, charset)
        if _FORM.match(text[:100].encode(errors="replace")):  # from a file with a byte order mark
            return _parse_form(text.encode(), None, list_fields)
        return _parse_json(text)
    except _Malformed as fault:
        why, text, position = fault.args
        line, column = text.count("\n", 0, position) + 1, position - text.rfind("\n", 0, position)
        cause = likely_mistake(raw, text, position)
        detail = (
            f"The body is not JSON. {why} at line {line}, column {column}. {cause}This would work: {example}"
        )
        raise Refusal("malformed_json", detail, line=line, column=column) from None


def without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if found.setdefault(name, value) != value:
            raise invalid(quoted(name), FieldReason.DUPLICATE, "It is given twice, with different values.")
    return found


def _parse_json(text: str) -> dict[str, Any]:
    if not text.strip():
        return {}
    if text.count("[") + text.count("{") > MOST_DEPTH:
        _check_depth(text)
    try:
        body = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise _Malformed(error.msg.removesuffix(" at"), text, error.pos) from None
    except ValueError:
        raise invalid("body", FieldReason.OUT_OF_RANGE, "A number in it has far too many digits.") from None
    except _NotANumber:
        word = next(mark for mark in _STRING_OR_MARK.finditer(text) if mark[0][0] in "NI-")
        raise _Malformed(f"{word[0]} is no JSON value", text, word.start()) from None
    if not isinstance(body, dict | None):
        raise invalid("body", FieldReason.WRONG_TYPE, "Send a JSON object, in curly braces.")
    return body or {}


def _parse_form(raw: bytes, charset: str | None, list_fields: Collection[str]) -> dict[str, Any]:
    """As from `curl -d kind=discard -d card=7h`. A blank value is absent, and a list's field may repeat."""
    pairs: list[tuple[str, Any]] = []
    lists: dict[str, list[str]] = {}
    for item in filter(None, raw.strip().split(b"&")):
        raw_name, equals, raw_value = item.partition(b"=")
        name = _form_text(raw_name, charset, "body")
        if not equals:
            raise invalid(
                quoted(name), FieldReason.REQUIRED, "It has no value. Write name=value, and & as %26."
            )
        value = _form_text(raw_value, charset, quoted(name))
        if name.lower() in list_fields:
            lists.setdefault(name.lower(), []).append(value)
        else:
            pairs.append((name, value if value.strip() else None))
    return without_duplicates(pairs) | {name: ",".join(values) for name, values in lists.items()}


def _form_text(raw: bytes, charset: str | None, field: str) -> str:
    try:
        return unquote_to_bytes(raw.replace(b"+", b" ")).decode(_codec(charset) or "utf-8")
    except UnicodeError:
        detail = (
            "This is not UTF-8. Send it so, or name its encoding in Content-Type, as `charset=windows-1252`."
        )
        raise invalid(field, FieldReason.FORBIDDEN_CHARACTERS, detail) from None


def _decoded(raw: bytes, charset: str | None) -> str:
    """Unicode comes first, because clients often declare a charset that they do not use."""
    encoding = json.detect_encoding(raw)
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        readable = raw[: error.start].decode(encoding, "replace")
    if codec := _codec(charset):
        with suppress(UnicodeError):
            return raw.decode(codec)
    expected = (
        "UTF-8" if charset is None or codec == "utf-8" else f"UTF-8, nor readable as '{quoted(charset)}',"
    )
    raise _Malformed(f"The text is not {expected}", readable, len(readable))


def _codec(charset: str | None) -> str | None:
    if not (charset and re.fullmatch(r"[\w.:-]{1,40}", charset, re.ASCII)):
        return None
    try:
        name = codecs.lookup(charset).name
    except LookupError:
        return None
    # As in browsers, ISO-8859-1 means its superset: clients that name it send that one's € and curly quotes.
    return "cp1252" if name == "iso8859-1" else name if _CHARSET.match(name) else None


def _check_depth(text: str) -> None:
    depth = 0
    for mark in _STRING_OR_MARK.findall(text):
        depth += (mark in "[{") - (mark in "]}")
        if depth > MOST_DEPTH:
            raise invalid("body", FieldReason.OUT_OF_RANGE, f"It may nest at most {MOST_DEPTH} deep.")


class _Malformed(Exception):
    """Its arguments: what is wrong, the text that could be read, and the position in that."""


class _NotANumber(Exception):
    pass


def _refuse_constant(word: str) -> NoReturn:
    raise _NotANumber


_DECODER = json.JSONDecoder(object_pairs_hook=without_duplicates, parse_constant=_refuse_constant)
