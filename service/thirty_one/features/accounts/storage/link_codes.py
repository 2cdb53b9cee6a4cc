"""Link codes. Only their hashes are stored."""

from datetime import UTC, datetime, timedelta

from thirty_one.infra.database import Queryable, Transaction
from thirty_one.infra.unit_of_work import Statement

LIFETIME = timedelta(minutes=10)


def insert(transaction: Transaction, account_id: str, code_hash: bytes) -> datetime:
    """Returns when it expires."""
    query = """INSERT INTO link_codes (hash, account_id, expires_at) VALUES (%s, %s::uuid, now() + %s)
               RETURNING expires_at"""
    expires_at: datetime = transaction.rows(query, (code_hash, account_id, LIFETIME))[0][0]
    return expires_at.astimezone(UTC)


def account_id_for(database: Queryable, code_hash: bytes) -> str | None:
    query = "SELECT account_id::text FROM link_codes WHERE hash = %s AND expires_at > now()"
    rows = database.rows(query, (code_hash,))
    return rows[0][0] if rows else None


def use(code_hash: bytes) -> Statement:
    sql = "DELETE FROM link_codes WHERE hash = %s RETURNING true"
    return Statement(sql, (code_hash,), must_return_a_row=True)


def delete_all(transaction: Transaction, account_id: str) -> None:
    transaction.rows("DELETE FROM link_codes WHERE account_id = %s::uuid", (account_id,))
