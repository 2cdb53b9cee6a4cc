"""Gives a request a new token, and the same token when it is resent with its Idempotency-Key.

Only hashes are stored. The token is derived from the key itself and a stored salt.
"""

import hmac
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import msgspec

from thirty_one.errors import Refusal
from thirty_one.infra.database import Conflict, Queryable
from thirty_one.infra.tokens import DEFAULT_PREFIX, derived_token, hashed, new_token
from thirty_one.infra.unit_of_work import Statement


class EarlierResult(NamedTuple):
    token: str
    game_id: str | None
    salt: bytes


class IdempotentRequest:
    """Without a key, each request counts as new."""

    def __init__(self, route: str, key: str | None, body: object, prefix: str = DEFAULT_PREFIX) -> None:
        self._route, self._key, self._body, self._prefix = route, key, body, prefix
        self._salt = secrets.token_bytes(16)
        self.token = new_token(prefix) if key is None else derived_token(key, self._salt, prefix)

    def earlier_result(self, database: Queryable) -> EarlierResult | None:
        """For a request that has been applied already."""
        if self._key is None:
            return None
        key_hash, request_hash = self._hashes(self._key)
        query = "SELECT request, salt, game_id::text FROM idempotency_keys WHERE hash = %s"
        for stored_request, salt, game_id in database.rows(query, (key_hash,)):
            if stored_request != request_hash:
                raise Refusal("key_reused", "This Idempotency-Key came with another request. Use a new one.")
            return EarlierResult(derived_token(self._key, salt, self._prefix), game_id, salt)
        return None

    @contextmanager
    def answering_again(self, database: Queryable, earlier: EarlierResult) -> Iterator[None]:
        """Read what the earlier request made inside this. Raises Conflict if a failover has undone it."""
        try:
            yield
        except Refusal as refusal:
            if refusal.code in ("bad_token", "not_found") and self.earlier_result(database) != earlier:
                raise Conflict from None
            raise

    def lock_key(self, earlier: EarlierResult) -> Statement:
        """Commit it before answering a resend. It waits until any synchronous standby has the earlier
        write, and conflicts if a failover has undone that write."""
        assert self._key is not None
        sql = "SELECT true FROM idempotency_keys WHERE hash = %s AND salt = %s FOR KEY SHARE"
        return Statement(sql, (self._hashes(self._key)[0], earlier.salt), must_return_a_row=True)

    def store_key(self, game_id: str | None = None) -> list[Statement]:
        """Commit these together with what the request does."""
        if self._key is None:
            return []
        sql = "INSERT INTO idempotency_keys (hash, request, salt, game_id) VALUES (%s, %s, %s, %s::uuid)"
        values = (*self._hashes(self._key), self._salt, game_id)
        return [Statement(sql, values, duplicate_is_conflict=True)]  # the request may arrive twice at once

    def _hashes(self, key: str) -> tuple[bytes, bytes]:
        """Of the key and of the parsed body, so that the body's spelling and order do not matter.

        Replicas of different versions must agree on both.
        """
        body = msgspec.json.encode(self._body, order="sorted")
        return hashed(f"{self._route} {key}"), hmac.digest(key.encode(), b"request:" + body, "sha256")
