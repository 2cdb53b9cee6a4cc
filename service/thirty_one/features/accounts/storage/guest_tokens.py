"""Guests' tokens and link codes. Only their hashes are stored."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from thirty_one.infra.batches import in_batches
from thirty_one.infra.database import Database, Queryable, Transaction
from thirty_one.infra.unit_of_work import Statement

CODE_LIFETIME = timedelta(minutes=10)


def insert_token(account_id: str, token_hash: bytes, token_epoch: int = 0) -> Statement:
    sql = "INSERT INTO guest_tokens (hash, account_id, token_epoch) VALUES (%s, %s::uuid, %s)"
    return Statement(sql, (token_hash, account_id, token_epoch))


def keep_only(transaction: Transaction, account_id: str, token_hash: bytes | None, token_epoch: int) -> None:
    """Moves that token to the account's new epoch, which the others miss, and deletes its link codes."""
    transaction.rows("UPDATE guest_tokens SET token_epoch = %s WHERE hash = %s", (token_epoch, token_hash))
    transaction.rows("DELETE FROM link_codes WHERE account_id = %s::uuid", (account_id,))


def delete_revoked(database: Database, account_id: str) -> Iterator[int]:
    where = """account_id = %(id)s::uuid
               AND token_epoch < (SELECT first_valid_epoch FROM accounts WHERE id = %(id)s::uuid)"""
    return in_batches(database, "guest_tokens", ("hash",), where, {"id": account_id})


def insert_code(transaction: Transaction, account_id: str, code_hash: bytes) -> datetime:
    """Returns when it expires."""
    query = """INSERT INTO link_codes (hash, account_id, expires_at) VALUES (%s, %s::uuid, now() + %s)
               RETURNING expires_at"""
    expires_at: datetime = transaction.rows(query, (code_hash, account_id, CODE_LIFETIME))[0][0]
    return expires_at.astimezone(UTC)


def account_id_for_code(database: Queryable, code_hash: bytes) -> str | None:
    query = "SELECT account_id::text FROM link_codes WHERE hash = %s AND expires_at > now()"
    rows = database.rows(query, (code_hash,))
    return rows[0][0] if rows else None


def use_code(code_hash: bytes) -> Statement:
    return Statement(
        "DELETE FROM link_codes WHERE hash = %s RETURNING true", (code_hash,), must_return_a_row=True
    )
