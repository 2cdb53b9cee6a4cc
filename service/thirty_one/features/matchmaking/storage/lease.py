"""Lets one process at a time look for matches. That only saves work: claiming the tickets keeps it right."""

from datetime import timedelta

from thirty_one.infra.database import Database

LEASE = timedelta(seconds=3)


def take_lease(database: Database) -> bool:
    """False if another process has it, or nobody is searching."""
    rows = database.rows(
        """UPDATE match_lease SET free_at = now() + %s
           WHERE free_at <= now()
             AND EXISTS (SELECT FROM match_tickets WHERE game_id IS NULL AND expires_at > now())
           RETURNING true""",
        (LEASE,),
    )
    return bool(rows)


def release_lease(database: Database, after_seconds: float) -> None:
    database.rows("UPDATE match_lease SET free_at = now() + %s", (timedelta(seconds=after_seconds),))
