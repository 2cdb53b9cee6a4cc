"""Sessions: the account tokens that this server issues. `guest_tokens` has the hashes of them all."""

from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import NamedTuple

from thirty_one.infra.batches import in_batches
from thirty_one.infra.database import Database, Queryable, Transaction
from thirty_one.infra.paging import Listing
from thirty_one.infra.unit_of_work import Statement

MOST_PER_IDENTITY = 100
TODAY = "(now() AT TIME ZONE 'UTC')::date"
IS_VALID = "guest_tokens.token_epoch >= first_valid_epoch"  # in a join with `accounts`


class Session(NamedTuple):
    id: str
    device: str | None
    created_at: datetime
    last_used_on: date
    current: bool


def insert(
    account_id: str,
    token_hash: bytes,
    token_epoch: int = 0,
    device: str | None = None,
    issuer: str | None = None,
    proved_at: datetime | None = None,
) -> Statement:
    sql = """INSERT INTO guest_tokens (hash, account_id, token_epoch, device, issuer, proved_at)
             VALUES (%s, %s::uuid, %s, %s, %s, %s)"""
    return Statement(sql, (token_hash, account_id, token_epoch, device, issuer, proved_at))


def make_room(account_id: str, issuer: str) -> Statement:
    """Each identity has its own room, so that a stranger's cannot push the owner's sessions out."""
    sql = f"""DELETE FROM guest_tokens WHERE hash IN (
                  SELECT hash FROM guest_tokens WHERE account_id = %s::uuid AND issuer = %s
                  ORDER BY last_used_on DESC, created_at DESC OFFSET {MOST_PER_IDENTITY - 1})"""
    return Statement(sql, (account_id, issuer))


def note_use(database: Queryable, token_hash: bytes) -> None:
    database.rows(f"UPDATE guest_tokens SET last_used_on = {TODAY} WHERE hash = %s", (token_hash,))


def of_account(database: Queryable, account_id: str, current_hash: bytes | None) -> list[Session]:
    """Oldest first."""
    source = f"""guest_tokens JOIN accounts ON accounts.id = account_id
                 WHERE account_id = %(id)s::uuid AND {IS_VALID}"""
    columns, order = "device, last_used_on, hash", ("guest_tokens.created_at", "guest_tokens.id")
    rows = Listing(columns, source, order, {"id": account_id}).rows(database)
    return [
        Session(str(id), device, created_at.astimezone(UTC), last_used_on, hash == current_hash)
        for (created_at, id), (device, last_used_on, hash) in rows
    ]


def hash_of(database: Queryable, account_id: str, session_id: str) -> bytes | None:
    query = "SELECT hash FROM guest_tokens WHERE account_id = %s::uuid AND id = %s::uuid"
    return next((hash for (hash,) in database.rows(query, (account_id, session_id))), None)


def delete(transaction: Transaction, token_hash: bytes) -> None:
    transaction.rows("DELETE FROM guest_tokens WHERE hash = %s", (token_hash,))


def delete_opened_by(transaction: Transaction, account_id: str, issuer: str) -> None:
    query = "DELETE FROM guest_tokens WHERE account_id = %s::uuid AND issuer = %s"
    transaction.rows(query, (account_id, issuer))


def keep(transaction: Transaction, token_hash: bytes | None, token_epoch: int) -> None:
    """Moves it to the account's new epoch, which the others miss."""
    transaction.rows("UPDATE guest_tokens SET token_epoch = %s WHERE hash = %s", (token_epoch, token_hash))


def delete_revoked(database: Database, account_id: str) -> Iterator[int]:
    where = """account_id = %(id)s::uuid
               AND token_epoch < (SELECT first_valid_epoch FROM accounts WHERE id = %(id)s::uuid)"""
    return in_batches(database, "guest_tokens", ("hash",), where, {"id": account_id})
