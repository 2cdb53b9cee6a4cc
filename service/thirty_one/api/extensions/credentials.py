"""Reading a request's credentials from its headers."""

import hmac
from collections.abc import Iterable

from flask import request

from thirty_one.errors import Refusal


def bearer_token() -> str | None:
    """None if there is no Authorization header. Raises Refusal if there is one without a token."""
    header: str | None = request.environ.get("HTTP_AUTHORIZATION")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    token = token.strip().strip('"')
    if scheme.lower() != "bearer":
        raise Refusal("bad_token", "Put the word Bearer before the token: `Authorization: Bearer TOKEN`.")
    if token in ("", "null", "undefined"):
        raise Refusal("bad_token", "No token follows `Bearer`. Check that your variable holds the `token`.")
    return token


def last_word_of_authorization() -> str:
    """Whatever stands where a token would, however the rest of the header is written."""
    header: str = request.environ.get("HTTP_AUTHORIZATION", "")
    return header.strip().rpartition(" ")[2].strip('"')


def is_one_of(given: str, keys: Iterable[str]) -> bool:
    """It takes as long for a near miss as for any other."""
    return any(hmac.compare_digest(given.encode("latin-1"), key.encode()) for key in keys)
