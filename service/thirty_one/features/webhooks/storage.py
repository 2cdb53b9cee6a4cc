"""The SQL of webhooks. A row is there until its webhook has been delivered."""

import json
from collections.abc import Mapping
from datetime import timedelta
from typing import NamedTuple

from thirty_one.features.webhooks.bodies import Body
from thirty_one.infra.database import Database, Transaction

LEASE = timedelta(seconds=20)  # longer than an attempt can take
RETRIED_FOR = timedelta(days=1)
KEPT_FOR = timedelta(days=30)  # if it is given up. Both count from when it was queued
_BATCH = 1000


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


def lease_due(database: Database, most: int) -> list[QueuedWebhook]:
    rows = database.rows(
        """UPDATE webhooks SET due_at = now() + %s, attempts = attempts + 1 WHERE id = ANY (ARRAY(
               SELECT id FROM webhooks WHERE due_at <= now() ORDER BY due_at LIMIT %s FOR UPDATE SKIP LOCKED))
           RETURNING id::text, account_id::text, attempts, body""",
        (LEASE, most),
    )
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


def requeue_given_up(database: Database) -> int:
    query = f"""UPDATE webhooks SET due_at = now(), queued_at = now(), attempts = 0 WHERE id = ANY (ARRAY(
                    SELECT id FROM webhooks WHERE due_at IS NULL LIMIT {_BATCH} FOR UPDATE SKIP LOCKED))
                RETURNING true"""
    total = 0
    while batch := len(database.rows(query)):
        total += batch
    return total


def backlog(database: Database) -> Backlog:
    [row] = database.rows(
        """SELECT pending, coalesce(extract(epoch FROM now() - oldest), 0)::float, total - pending
           FROM (SELECT count(*) AS total, count(due_at) AS pending,
                        min(queued_at) FILTER (WHERE due_at IS NOT NULL) AS oldest
                 FROM webhooks) AS counted"""
    )
    return Backlog(*row)


def delete_for_accounts(transaction: Transaction, account_ids: list[str]) -> None:
    transaction.rows("DELETE FROM webhooks WHERE account_id = ANY (%s::uuid[])", (account_ids,))


def delete_old(database: Database) -> None:
    """Also those that were still queued when the operator turned webhooks off."""
    database.delete_in_batches("webhooks", "queued_at < now() - %s", (KEPT_FOR,))
