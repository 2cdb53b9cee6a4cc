"""Idempotency keys. Only hashes are kept."""

from datetime import timedelta
from typing import NamedTuple

from thirty_one.store.database import Database

KEY_LIFE = timedelta(hours=24)
_BATCH = 1000


class KeyUse(NamedTuple):
    hash: bytes
    request: bytes
    salt: bytes


def find_key(database: Database, key_hash: bytes) -> tuple[KeyUse, str] | None:
    """The key's first use, and the game that it led to."""
    rows = database.rows(
        "SELECT request, salt, game_id::text FROM idempotency_keys WHERE hash = %s", (key_hash,)
    )
    return next(((KeyUse(key_hash, request, salt), game_id) for request, salt, game_id in rows), None)


def forget_old_keys(database: Database) -> bool:
    """Forgets a batch, and says whether there may be more."""
    rows = database.rows(
        f"""DELETE FROM idempotency_keys WHERE hash = ANY (ARRAY(
                SELECT hash FROM idempotency_keys WHERE created_at < now() - %s
                ORDER BY created_at LIMIT {_BATCH} FOR UPDATE SKIP LOCKED))
            RETURNING true""",
        (KEY_LIFE,),
    )
    return len(rows) == _BATCH
