"""Idempotency keys. Only hashes are stored."""

from datetime import timedelta
from typing import NamedTuple

from thirty_one.infra.database import Database
from thirty_one.infra.unit_of_work import Statement

KEY_LIFETIME = timedelta(hours=24)
_BATCH = 1000


class StoredKey(NamedTuple):
    hash: bytes
    request_hash: bytes
    salt: bytes  # with the key itself, it gives the seat's token
    game_id: str


def find_key(database: Database, key_hash: bytes) -> StoredKey | None:
    rows = database.rows(
        "SELECT hash, request, salt, game_id::text FROM idempotency_keys WHERE hash = %s", (key_hash,)
    )
    return StoredKey(*rows[0]) if rows else None


def insert_key(key: StoredKey) -> Statement:
    sql = "INSERT INTO idempotency_keys (hash, request, salt, game_id) VALUES (%s, %s, %s, %s::uuid)"
    return Statement(sql, key, duplicate_is_conflict=True)  # the same request may arrive twice at once


def delete_old_keys(database: Database) -> None:
    query = f"""DELETE FROM idempotency_keys WHERE hash = ANY (ARRAY(
                    SELECT hash FROM idempotency_keys WHERE created_at < now() - %s
                    ORDER BY created_at LIMIT {_BATCH} FOR UPDATE SKIP LOCKED))
                RETURNING true"""
    while len(database.rows(query, (KEY_LIFETIME,))) == _BATCH:
        pass
