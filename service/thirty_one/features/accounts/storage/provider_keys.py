"""The provider's keys as they were last fetched, and the limit on fetching them, shared by all servers."""

from datetime import timedelta
from typing import NamedTuple

from thirty_one.infra.database import Database
from thirty_one.infra.leases import Lease, Share

FETCH_EVERY = timedelta(seconds=20)  # on average. After a quiet spell, two fetches may come close together
LONGEST_FETCH = timedelta(seconds=4)


_LEASE = Lease("provider_keys", "source", "fetching_until", LONGEST_FETCH, skips_locked=False)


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
    database.rows("INSERT INTO provider_keys (source) VALUES (%s) ON CONFLICT DO NOTHING", (source,))
    allowed = Share(where="source = %(source)s AND next_fetch_at <= now()")
    assign = "next_fetch_at = greatest(next_fetch_at + %(every)s, now()), failed = true"
    return bool(_LEASE.take(database, [allowed], assign=assign, source=source, every=FETCH_EVERY))


def store_keys(database: Database, source: str, keys: str) -> None:
    query = """UPDATE provider_keys SET keys = %s, fetched_at = now(), fetching_until = now(), failed = false
               WHERE source = %s"""
    database.rows(query, (keys, source))


def record_failure(database: Database, source: str) -> None:
    _LEASE.end(database, source)
