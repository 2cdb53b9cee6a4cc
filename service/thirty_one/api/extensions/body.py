"""Reading a request's body, within limits: as JSON or as a flat form, whatever its Content-Type says."""

import json
import re
from collections.abc import Collection, Iterable
from encodings import aliases, normalize_encoding
from io import BytesIO
from typing import Any
from urllib.parse import unquote
from wsgiref.types import WSGIEnvironment

from werkzeug.formparser import FormDataParser

from thirty_one.api.extensions.fields import quoted
from thirty_one.errors import FieldReason, Refusal, invalid

MOST_BYTES = 64 * 1024
MOST_DEPTH = 8

_FORM = re.compile(rb"\s*[A-Za-z_][\w.%+\[\]-]*=")  # `curl -d` labels JSON as a form too
_CHARSETS = {*aliases.aliases, *aliases.aliases.values()}  # not every codec: some, as punycode, are slow


def read_body(environ: WSGIEnvironment) -> bytes:
    declared = int(environ.get("CONTENT_LENGTH") or 0)
    try:
        raw: bytes | None = b"" if declared > MOST_BYTES else environ["wsgi.input"].read(MOST_BYTES + 1)
    except OSError:  # the server raises this for broken chunks and for a slow sender too
        raw = None
    if max(declared, len(raw or b"")) > MOST_BYTES:
        raise Refusal("too_large", f"A body may have at most {MOST_BYTES} bytes.")
    if raw is None or len(raw) < declared:
        raise Refusal("bad_request", "The body was cut off, badly chunked or too slow. Send it again.")
    return raw


def parse_body(raw: bytes, charset: str | None = None, list_fields: Collection[str] = ()) -> Any:
    """`charset` is the declared one."""
    codec = normalize_encoding(charset or "").lower()
    try:
        if codec and codec not in _CHARSETS:
            raise LookupError
        raw = raw.decode(codec).encode() if codec else raw
        if _FORM.match(raw) or not raw.strip():
            return parse_form(raw.strip(), list_fields)
        body = json.loads(raw, object_pairs_hook=_without_duplicates)
        if raw.count(b"[") + raw.count(b"{") > MOST_DEPTH and _depth(body) > MOST_DEPTH:
            raise RecursionError
        return {} if body is None else body
    except LookupError:
        raise Refusal("malformed_json", f"Unknown charset '{quoted(codec)}'. Send UTF-8.") from None
    except UnicodeError as error:
        detail = f"The body is not text: {error}. Send UTF-8, or name its `charset` in Content-Type."
        raise Refusal("malformed_json", detail) from None
    except json.JSONDecodeError as error:
        detail = f"The body is neither JSON nor a form. {error}."
        raise Refusal("malformed_json", detail, line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):
        detail = f"It nests more than {MOST_DEPTH} deep, or a number in it has far too many digits."
        raise invalid("body", FieldReason.OUT_OF_RANGE, detail) from None


def parse_form(raw: bytes, list_fields: Collection[str] = (), is_query: bool = False) -> dict[str, Any]:
    """As from `curl -d kind=discard -d card=7h`. A blank value is absent, and a list's field may repeat."""
    for item in filter(None, raw.decode().split("&")):  # Werkzeug would let these two mistakes pass
        name, equals, _ = item.partition("=")
        if not (equals or is_query):
            raise invalid(quoted(name), FieldReason.REQUIRED, "It has no value. Write name=value.")
        try:
            unquote(item, errors="strict")
        except UnicodeError:
            raise invalid(quoted(name), FieldReason.FORBIDDEN_CHARACTERS, "It is not UTF-8.") from None
    _, form, _ = FormDataParser().parse(BytesIO(raw), "application/x-www-form-urlencoded", None)
    return _without_duplicates(
        (name, value if value.strip() else None)
        for name, values in form.lists()
        for value in ([",".join(values)] if name.lower() in list_fields else values)
    )


def _depth(value: object) -> int:
    inner = list(value.values()) if isinstance(value, dict) else value
    return 1 + max(map(_depth, inner), default=0) if isinstance(inner, list) else 0


def _without_duplicates(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found and found[name] != value:
            raise invalid(quoted(name), FieldReason.DUPLICATE, "It is given twice, with different values.")
        found[name] = value
    return found
