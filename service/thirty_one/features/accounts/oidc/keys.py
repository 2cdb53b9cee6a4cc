"""A provider's keys: a copy in each process, another in the database, and a fetch when neither will do.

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
from thirty_one.infra.providers import Provider
from thirty_one.infra.runtime import Runtime

logger = logging.getLogger(__name__)

REFRESH_SECONDS = 300  # so that a key which the provider has withdrawn stops working
_POLL_SECONDS = 0.1

Jwk = dict[str, Any]


@dataclass
class _KnownKeys:
    by_source: dict[str, list[Jwk]] = field(default_factory=dict)


class ProviderDown(Refusal):
    def __init__(self) -> None:
        detail = "The sign-in provider's keys cannot be fetched, so this token cannot be checked. Try again."
        super().__init__("sign_in_unavailable", detail, retry_after=5)


def known_keys(runtime: Runtime, provider: Provider) -> list[Jwk]:
    return runtime.singleton(_KnownKeys).by_source.get(provider.key_source, [])


def is_published(runtime: Runtime, provider: Provider, key: Jwk) -> bool:
    """By the number that makes an RSA or a curve key what it is, since the other fields may change."""
    known = known_keys(runtime, provider)
    return any(each.get("n") == key.get("n") and each.get("x") == key.get("x") for each in known)


def stored_keys(runtime: Runtime, provider: Provider) -> list[Jwk]:
    """Another process may have fetched them since we last looked."""
    _read(runtime, provider)
    return known_keys(runtime, provider)


def fresh_keys(runtime: Runtime, provider: Provider) -> list[Jwk]:
    """As fresh as the limit on fetches allows. Raises ProviderDown if the latest fetch failed."""
    _fetch_if_allowed(runtime, provider)
    give_up = time.monotonic() + storage.LONGEST_FETCH.total_seconds()
    while (stored := _read(runtime, provider)).is_being_fetched and time.monotonic() < give_up:
        gevent.sleep(_POLL_SECONDS)
    if stored.last_fetch_failed:
        raise ProviderDown
    return known_keys(runtime, provider)


def refresh_keys(runtime: Runtime) -> None:
    """The background job."""
    for provider in runtime.settings.providers:
        if _read(runtime, provider).age > REFRESH_SECONDS:
            _fetch_if_allowed(runtime, provider)
            _read(runtime, provider)


def _read(runtime: Runtime, provider: Provider) -> storage.StoredKeys:
    stored = storage.read_keys(runtime.database, provider.key_source)
    runtime.singleton(_KnownKeys).by_source[provider.key_source] = json.loads(stored.keys)
    return stored


def _fetch_if_allowed(runtime: Runtime, provider: Provider) -> None:
    if not storage.claim_fetch(runtime.database, provider.key_source):
        return
    try:
        keys = fetch_keys(provider)
    except HttpFailure as failure:
        fields = {"provider": provider.name, "cause": str(failure)}
        logger.warning("The sign-in provider's keys cannot be fetched.", extra=fields)
        storage.record_failure(runtime.database, provider.key_source)
    else:
        storage.store_keys(runtime.database, provider.key_source, json.dumps(keys))
