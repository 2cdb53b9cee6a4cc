"""The SQL of webhooks. A row is there until its webhook has been delivered."""

import json
from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

from thirty_one.features.webhooks.bodies import Body
from thirty_one.infra.batches import in_batches
from thirty_one.infra.database import Database, Transaction
from thirty_one.infra.leases import Lease, Share
from thirty_one.infra.tokens import hashed

RETRIED_FOR = timedelta(days=1)  # from when it was queued

_LEASE = Lease("webhooks", "id", "due_at", timedelta(seconds=20))  # longer than an attempt can take
_IS_NOT_PAUSED = "NOT EXISTS (SELECT FROM webhook_pauses WHERE url_hash = %(url)s AND until > now())"
_FRESH_SINCE = "now() - interval '5 s'"


class QueuedWebhook(NamedTuple):
    id: str
    account_id: str | None  # whose notification it is
    attempts: int  # this one included
    body: Body


class Backlog(NamedTuple):
    pending: int
    oldest_seconds: float
    given_up: int


def insert(transaction: Transaction, account_ids: list[str | None], bodies: list[str]) -> None:
    query = "INSERT INTO webhooks (account_id, body) SELECT * FROM unnest(%s::uuid[], %s::text[])"
    transaction.rows(query, (account_ids, bodies))


def lease_due(database: Database, url: str, most: int, backlog: bool) -> list[QueuedWebhook]:
    """Those that have just come due, newest first. Or with `backlog` the others, oldest first."""
    age = f"due_at {'<' if backlog else '>='} {_FRESH_SINCE}"
    share = Share(most, f"{age} AND {_IS_NOT_PAUSED}", newest_first=not backlog)
    columns = "id::text, account_id::text, attempts, body"
    rows = _LEASE.take(database, [share], columns, "attempts = attempts + 1", url=hashed(url))
    return [
        QueuedWebhook(id, account_id, attempts, json.loads(body)) for id, account_id, attempts, body in rows
    ]


def delete(database: Database, ids: list[str]) -> None:
    database.rows("DELETE FROM webhooks WHERE id = ANY (%s::uuid[])", (ids,))


def retry_later(database: Database, seconds_by_id: Mapping[str, float]) -> int:
    """Returns how many of them were given up instead."""
    rows = database.rows(
        """UPDATE webhooks
           SET due_at = CASE WHEN queued_at > now() - %s THEN now() + make_interval(secs => seconds) END
           FROM unnest(%s::uuid[], %s::float[]) AS failed (id, seconds) WHERE webhooks.id = failed.id
           RETURNING due_at IS NULL""",
        (RETRIED_FOR, list(seconds_by_id), list(seconds_by_id.values())),
    )
    return sum(given_up for (given_up,) in rows)


def pause(database: Database, url: str, seconds: float | None) -> None:
    """Nothing is sent to that address for so long. With None, until `resend`."""
    database.rows(
        """INSERT INTO webhook_pauses AS old
           VALUES (%s, coalesce(now() + make_interval(secs => %s::float), 'infinity'))
           ON CONFLICT (url_hash) DO UPDATE SET until = greatest(old.until, excluded.until)""",
        (hashed(url), seconds),
    )


def resend(database: Database) -> int:
    """Ends any pause, and tries those that were given up for another day. Returns how many those are."""
    database.rows("DELETE FROM webhook_pauses")
    assign = "due_at = now(), queued_at = now(), attempts = 0"
    return sum(in_batches(database, "webhooks", ("id",), "due_at IS NULL", assign=assign))


def backlog(database: Database) -> Backlog:
    [row] = database.rows(
        """SELECT pending, coalesce(extract(epoch FROM now() - oldest), 0)::float, total - pending
           FROM (SELECT count(*) AS total, count(due_at) AS pending,
                        min(queued_at) FILTER (WHERE due_at IS NOT NULL) AS oldest
                 FROM webhooks) AS counted"""
    )
    return Backlog(*row)
