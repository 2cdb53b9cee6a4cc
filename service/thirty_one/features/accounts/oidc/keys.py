"""The provider's keys: a copy in each process, another in the database, and a fetch when neither will do.

PyJWT's own client keeps them in one process only. Here a server that starts while the provider is down still
knows them, and made-up key ids cannot cause more fetches by reaching more servers.
"""

import json
import logging
import time
from dataclasses import dataclass, field
from typing import Any

import gevent

from thirty_one.errors import Refusal
from thirty_one.features.accounts.oidc.discovery import fetch_keys
from thirty_one.features.accounts.storage import provider_keys as storage
from thirty_one.infra.http_client import HttpFailure
from thirty_one.infra.runtime import Runtime

logger = logging.getLogger(__name__)

REFRESH_SECONDS = 300  # so that a key which the provider has withdrawn stops working
_POLL_SECONDS = 0.1

Jwk = dict[str, Any]


@dataclass
class _KnownKeys:
    keys: list[Jwk] = field(default_factory=list)


class ProviderDown(Refusal):
    def __init__(self) -> None:
        detail = "The sign-in provider's keys cannot be fetched, so this token cannot be checked. Try again."
        super().__init__("sign_in_unavailable", detail, retry_after=5)


def known_keys(runtime: Runtime) -> list[Jwk]:
    return runtime.singleton(_KnownKeys).keys


def is_published(runtime: Runtime, key: Jwk) -> bool:
    """By the number that makes an RSA or a curve key what it is, since the other fields may change."""
    return any(
        each.get("n") == key.get("n") and each.get("x") == key.get("x") for each in known_keys(runtime)
    )


def stored_keys(runtime: Runtime) -> list[Jwk]:
    """Another process may have fetched them since we last looked."""
    _read(runtime)
    return known_keys(runtime)


def fresh_keys(runtime: Runtime) -> list[Jwk]:
    """As fresh as the limit on fetches allows. Raises ProviderDown if the latest fetch failed."""
    _fetch_if_allowed(runtime)
    give_up = time.monotonic() + storage.LONGEST_FETCH.total_seconds()
    while (stored := _read(runtime)).is_being_fetched and time.monotonic() < give_up:
        gevent.sleep(_POLL_SECONDS)
    if stored.last_fetch_failed:
        raise ProviderDown
    return known_keys(runtime)


def refresh_keys(runtime: Runtime) -> None:
    """The background job."""
    if runtime.settings.oidc_issuer and _read(runtime).age > REFRESH_SECONDS:
        _fetch_if_allowed(runtime)
        _read(runtime)


def _read(runtime: Runtime) -> storage.StoredKeys:
    stored = storage.read_keys(runtime.database, _source(runtime))
    runtime.singleton(_KnownKeys).keys = json.loads(stored.keys)
    return stored


def _fetch_if_allowed(runtime: Runtime) -> None:
    if not storage.claim_fetch(runtime.database, _source(runtime)):
        return
    try:
        keys = fetch_keys(runtime)
    except HttpFailure as failure:
        logger.warning("The sign-in provider's keys cannot be fetched.", extra={"cause": str(failure)})
        storage.record_failure(runtime.database, _source(runtime))
    else:
        storage.store_keys(runtime.database, _source(runtime), json.dumps(keys))


def _source(runtime: Runtime) -> str:
    return runtime.settings.oidc_jwks_url or runtime.settings.oidc_issuer or ""
