"""Lets one process at a time look for matches. That only saves work: claiming the tickets keeps it right."""

from datetime import timedelta

from thirty_one.infra.database import Database

LEASE = timedelta(seconds=3)


def take_lease(database: Database) -> bool:
    query = "UPDATE match_lease SET free_at = now() + %s WHERE free_at <= now() RETURNING true"
    rows = database.rows(query, (LEASE,))
    return bool(rows)


def release_lease(database: Database, after_seconds: float) -> None:
    database.rows("UPDATE match_lease SET free_at = now() + %s", (timedelta(seconds=after_seconds),))
