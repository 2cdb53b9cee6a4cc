"""The servers' shared heartbeat, and the outages that show as gaps in it."""

from datetime import UTC, timedelta
from typing import NamedTuple

from thirty_one.engine.clock import LONGEST_SILENCE, Outage
from thirty_one.infra.database import Database

SHORTEST_OUTAGE = timedelta(seconds=5)


class OutageLog(NamedTuple):
    ended: list[Outage]  # in order
    since_heartbeat: Outage  # up to now. It is an outage only if it is long enough

    @property
    def silence(self) -> timedelta:
        return self.since_heartbeat.ended_at - self.since_heartbeat.began_at


def read_outages(database: Database) -> OutageLog:
    rows = database.rows(
        """SELECT began_at, ended_at, false AS is_open FROM outages
           UNION ALL SELECT at, now(), true FROM heartbeat ORDER BY is_open, ended_at"""
    )
    *ended, current = (Outage(began.astimezone(UTC), end.astimezone(UTC)) for began, end, _ in rows)
    return OutageLog(ended, current)


def write_heartbeat(database: Database) -> None:
    # This hangs when a move would: on a lock on `games`, or waiting for a standby. The heartbeat's own
    # commit cannot be that test, because it would become visible when its wait was cancelled.
    database.rows("SELECT true FROM heartbeat WHERE NOT EXISTS (SELECT FROM games LIMIT 0) FOR KEY SHARE")
    database.rows(
        """WITH last AS (SELECT at FROM heartbeat FOR NO KEY UPDATE SKIP LOCKED),
                gap AS (INSERT INTO outages SELECT at, now() FROM last WHERE now() - at > %s RETURNING true),
                old AS (DELETE FROM outages WHERE ended_at < now() - %s AND EXISTS (SELECT FROM gap))
           UPDATE heartbeat SET at = now() FROM last""",
        (SHORTEST_OUTAGE, LONGEST_SILENCE),
    )
