"""Guests' tokens and link codes. Only their hashes are stored."""

from datetime import UTC, datetime, timedelta

from thirty_one.infra.database import Database, Queryable, Transaction
from thirty_one.infra.unit_of_work import Statement

CODE_LIFETIME = timedelta(minutes=10)


def insert_token(account_id: str, token_hash: bytes) -> Statement:
    return Statement(
        "INSERT INTO guest_tokens (hash, account_id) VALUES (%s, %s::uuid)", (token_hash, account_id)
    )


def delete_tokens_and_codes(transaction: Transaction, account_id: str, kept_hash: bytes | None) -> None:
    query = "DELETE FROM guest_tokens WHERE account_id = %s::uuid AND hash IS DISTINCT FROM %s"
    transaction.rows(query, (account_id, kept_hash))
    transaction.rows("DELETE FROM link_codes WHERE account_id = %s::uuid", (account_id,))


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


def delete_expired_codes(database: Database) -> None:
    database.delete_in_batches("link_codes", "expires_at < now()")
