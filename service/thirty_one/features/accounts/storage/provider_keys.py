"""The provider's keys as they were last fetched, and the limit on fetching them, shared by all servers."""

from datetime import timedelta
from typing import NamedTuple

from thirty_one.infra.database import Database

FETCH_EVERY = timedelta(seconds=20)  # on average. After a quiet spell, two fetches may come close together
LONGEST_FETCH = timedelta(seconds=4)


class StoredKeys(NamedTuple):
    keys: str = "[]"  # as JSON
    age: float = float("inf")  # seconds
    is_being_fetched: bool = False
    last_fetch_failed: bool = False


def read_keys(database: Database, source: str) -> StoredKeys:
    rows = database.rows(
        """SELECT keys, (extract(epoch FROM now()) - extract(epoch FROM fetched_at))::float,
                  fetching_until > now(), failed
           FROM provider_keys WHERE source = %s""",
        (source,),
    )
    return StoredKeys(*rows[0]) if rows else StoredKeys()


def claim_fetch(database: Database, source: str) -> bool:
    """Whether the caller may fetch now. It counts as failed until `store_keys`, in case the caller dies."""
    rows = database.rows(
        """INSERT INTO provider_keys AS old (source, next_fetch_at, fetching_until, failed)
           VALUES (%(source)s, now(), now() + %(longest)s, true)
           ON CONFLICT (source) DO UPDATE
           SET next_fetch_at = greatest(old.next_fetch_at + %(every)s, now()),
               fetching_until = excluded.fetching_until, failed = true
           WHERE old.next_fetch_at <= now() AND old.fetching_until <= now()
           RETURNING true""",
        {"source": source, "every": FETCH_EVERY, "longest": LONGEST_FETCH},
    )
    return bool(rows)


def store_keys(database: Database, source: str, keys: str) -> None:
    query = """UPDATE provider_keys SET keys = %s, fetched_at = now(), fetching_until = now(), failed = false
               WHERE source = %s"""
    database.rows(query, (keys, source))


def record_failure(database: Database, source: str) -> None:
    database.rows("UPDATE provider_keys SET fetching_until = now() WHERE source = %s", (source,))
