"""Fetching a provider's public keys."""

import time
from typing import Any, TypeVar

import jwt
import msgspec

from thirty_one.infra.http_client import HttpFailure, send
from thirty_one.infra.providers import Provider
from thirty_one.infra.urls import is_safe_from_tampering, is_web_address

T = TypeVar("T")

_SECONDS = 3  # for both requests together


class _Configuration(msgspec.Struct):
    issuer: str
    jwks_uri: str


class _KeySet(msgspec.Struct):
    keys: list[dict[str, Any]]


def fetch_keys(provider: Provider) -> list[dict[str, Any]]:
    """As JSON Web Keys. Raises HttpFailure, whose message tells the operator what is wrong."""
    give_up = time.monotonic() + _SECONDS
    issuer, url = provider.issuer, provider.jwks_url
    if url is None:
        discovery_url = issuer.rstrip("/") + "/.well-known/openid-configuration"
        configuration = _get(discovery_url, "its discovery document", _Configuration, give_up)
        if configuration.issuer != issuer:
            raise HttpFailure(
                f"it calls itself {configuration.issuer[:200]!a}: set the issuer to exactly that"
            )
        url = configuration.jwks_uri
        if not (is_web_address(url) and is_safe_from_tampering(url)):
            raise HttpFailure("its jwks_uri is not an https address")
    keys = _get(url, "its key set", _KeySet, give_up).keys
    try:
        jwt.PyJWKSet([key for key in keys if key.get("use", "sig") == "sig" and key.get("kty") != "oct"])
    except (jwt.PyJWTError, ValueError, TypeError, KeyError):  # taking it would sign everybody out
        raise HttpFailure("its key set has no key that can check a signature") from None
    return keys


def _get(url: str, what: str, kind: type[T], give_up: float) -> T:
    try:
        answer = send("GET", url, round(max(0.1, give_up - time.monotonic()), 1))
    except HttpFailure as failure:
        raise HttpFailure(f"{what}: {failure}") from None
    if answer.status != 200:
        raise HttpFailure(f"{what}: status {answer.status}")
    try:
        return msgspec.json.decode(answer.body, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise HttpFailure(f"{what} is not the JSON that OpenID Connect specifies") from None
