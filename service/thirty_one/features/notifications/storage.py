"""The SQL of notifications.

An id is the time in microseconds, raised if need be to be above all earlier ids. Only the outbox's one reader
inserts, so ids become visible in order, and a reader that goes by them skips none. After a restore, the ids
that were lost are not used again.
"""

from collections.abc import Iterable
from datetime import UTC, timedelta
from typing import NamedTuple

import msgspec

from thirty_one.features.notifications.notification import Notification
from thirty_one.infra.database import Database, Transaction

KEPT_FOR = timedelta(days=7)

_NOW = "(extract(epoch FROM now()) * 1000000)::bigint"
_OLDEST_KEPT = f"({_NOW} - {KEPT_FOR // timedelta(microseconds=1)})"


class StoredPage(NamedTuple):
    notifications: list[Notification]
    now: int  # in the same unit as ids
    oldest_kept: int
    has_last_seen: bool  # whether the notification that the page follows is there


def next_id(transaction: Transaction) -> int:
    first: int = transaction.rows(f"SELECT greatest({_NOW}, max(id) + 1) FROM notifications")[0][0]
    return first


def insert(transaction: Transaction, notifications: Iterable[tuple[str, Notification]]) -> None:
    """Each with its account's id."""
    rows = [{**msgspec.structs.asdict(each), "account_id": account_id} for account_id, each in notifications]
    transaction.rows(
        "INSERT INTO notifications SELECT * FROM json_populate_recordset(NULL::notifications, %s::json)",
        (msgspec.json.encode(rows).decode(),),
    )


def read_page(database: Database, account_id: str, after: int, limit: int) -> StoredPage:
    # The row locks make this a write, which commits only once any synchronous standby has these rows. So a
    # failover cannot take back a notification that has been given out.
    rows = database.rows(
        f"""SELECT {_NOW}, {_OLDEST_KEPT},
                   EXISTS (SELECT FROM notifications WHERE id = %(after)s AND account_id = %(account)s::uuid),
                   id::text, kind, at, game_id::text, deadline, invite, from_account_id::text,
                   from_game_id::text
            FROM (SELECT) AS one_row LEFT JOIN (
                SELECT * FROM notifications
                WHERE account_id = %(account)s::uuid AND id > greatest(%(after)s, {_OLDEST_KEPT})
                ORDER BY id LIMIT %(limit)s FOR KEY SHARE) AS page ON true
            ORDER BY page.id""",
        {"account": account_id, "after": after, "limit": limit},
    )
    notifications = [
        Notification(id, kind, at.astimezone(UTC), game_id, deadline and deadline.astimezone(UTC), *rest)
        for _, _, _, id, kind, at, game_id, deadline, *rest in rows
        if id is not None
    ]
    return StoredPage(notifications, *rows[0][:3])


def latest_ids(database: Database, account_ids: list[str]) -> dict[str, int]:
    rows = database.rows(
        """SELECT account::text, latest FROM unnest(string_to_array(%s, ' ')::uuid[]) AS account,
           LATERAL (SELECT max(id) AS latest FROM notifications WHERE account_id = account) AS found
           WHERE latest IS NOT NULL""",
        (" ".join(account_ids),),
    )
    return dict(rows)


def erase(transaction: Transaction, account_ids: list[str]) -> None:
    """The invitations that they sent stay, without a sender, because others' cursors point at them."""
    transaction.rows("DELETE FROM notifications WHERE account_id = ANY (%s::uuid[])", (account_ids,))
    query = "UPDATE notifications SET from_account_id = NULL WHERE from_account_id = ANY (%s::uuid[])"
    transaction.rows(query, (account_ids,))


def delete_old(database: Database) -> None:
    database.delete_in_batches("notifications", f"id <= {_OLDEST_KEPT}")
