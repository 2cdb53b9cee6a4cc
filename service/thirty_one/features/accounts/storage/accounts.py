"""The `accounts` table. An erased account is never found, although its row stays for a moment."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from thirty_one.engine.names import search_key
from thirty_one.features.accounts.account import Account, Jwt
from thirty_one.infra.connection import Parameters, Row
from thirty_one.infra.database import Queryable, Transaction
from thirty_one.infra.paging import Key, Listing
from thirty_one.infra.unit_of_work import Statement

_COLUMNS = (
    "id::text, name, created_at, subject, not_before, kept_jwt_hash, token_epoch, first_valid_epoch, banned"
)


def find_by_id(database: Queryable, account_id: str) -> Account | None:
    return next(iter(_select(database, "id = %s::uuid", (account_id,))), None)


def find_all(database: Queryable, account_ids: Iterable[str], lock: bool = False) -> dict[str, Account]:
    ids, condition = list(set(account_ids)), "id = ANY (%s::uuid[])" + (" FOR SHARE" if lock else "")
    return {each.id: each for each in _select(database, condition, (ids,))} if ids else {}


def find_by_guest_token(database: Queryable, token_hash: bytes) -> Account | None:
    condition = """EXISTS (SELECT FROM guest_tokens t
                           WHERE hash = %s AND account_id = id AND t.token_epoch >= first_valid_epoch)"""
    return next(iter(_select(database, condition, (token_hash,))), None)


def find_by_subject(database: Queryable, issuer: str, subject: str) -> Account | None:
    return next(iter(_select(database, "subject = %s AND issuer = %s", (subject, issuer))), None)


def lock(transaction: Transaction, account_id: str) -> Account | None:
    """Take this lock before any game's. It waits for the writes that are giving the account a seat."""
    return next(iter(_select(transaction, "id = %s::uuid FOR NO KEY UPDATE", (account_id,))), None)


def lock_while_unchanged(account: Account) -> Statement:
    sql = "SELECT true FROM accounts WHERE id = %s::uuid AND token_epoch = %s FOR SHARE"
    return Statement(sql, (account.id, account.token_epoch), must_return_a_row=True)


def search(
    database: Queryable, subject: str | None, name: str | None, after: Key | None, limit: int
) -> Iterator[tuple[Key, Account]]:
    """Newest first. `name` is how the name begins."""
    source = "accounts WHERE NOT erased" + (" AND subject = %(subject)s" if subject else "")
    if name:
        source += " AND folded_name >= %(name)s AND folded_name < %(name)s || chr(1114111)"
    values = {"subject": subject, "name": name and search_key(name)}
    listing = Listing(_COLUMNS, source, ("created_at", "id"), values, descending=True)
    return ((key, _account(row)) for key, row in listing.rows(database, after, limit))


def insert_guest(account_id: str, name: str) -> Statement:
    sql = "INSERT INTO accounts (id, name, folded_name) VALUES (%s::uuid, %s, %s)"
    return Statement(sql, (account_id, name, search_key(name)))


def insert_for_subject(
    database: Queryable, issuer: str, subject: str, subject_hash: bytes, name: str, issued_at: datetime
) -> None:
    """Unless there is one already, or the JWT is from before an erasure. A ban outlasts that erasure."""
    database.rows(
        """INSERT INTO accounts (id, name, folded_name, issuer, subject, not_before, banned)
           SELECT gen_random_uuid(), %s, %s, %s, %s, erased_at, coalesce(banned, false)
           FROM (SELECT) AS one_row LEFT JOIN erased_subjects ON hash = %s
           WHERE erased_at IS NULL OR erased_at < %s
           ON CONFLICT DO NOTHING""",
        (name, search_key(name), issuer, subject, subject_hash, issued_at),
    )


def rename(database: Queryable, account_id: str, name: str) -> None:
    query = "UPDATE accounts SET name = %s, folded_name = %s WHERE id = %s::uuid AND NOT erased"
    database.rows(query, (name, search_key(name), account_id))


def revoke_tokens(transaction: Transaction, account_id: str, kept: Jwt | None) -> None:
    """All of earlier epochs, and all JWTs so far but one. The provider's clock may be ahead of ours."""
    transaction.rows(
        """UPDATE accounts SET first_valid_epoch = token_epoch, kept_jwt_hash = %s,
                               not_before = greatest(not_before, now(), %s)
           WHERE id = %s::uuid""",
        (kept and kept.hash, kept and kept.issued_at, account_id),
    )


def set_banned(transaction: Transaction, account_id: str, banned: bool) -> None:
    transaction.rows("UPDATE accounts SET banned = %s WHERE id = %s::uuid", (banned, account_id))


def mark_erased(transaction: Transaction, account_id: str) -> None:
    """Clears its name and subject. The row goes at the end of the cleanup."""
    transaction.rows(
        """UPDATE accounts SET erased = true, name = '', folded_name = '', issuer = NULL, subject = NULL
           WHERE id = %s::uuid""",
        (account_id,),
    )


def _select(database: Queryable, condition: str, parameters: Parameters) -> list[Account]:
    rows = database.rows(f"SELECT {_COLUMNS} FROM accounts WHERE NOT erased AND {condition}", parameters)
    return list(map(_account, rows))


def _account(row: Row) -> Account:
    id, name, created_at, *rest = row
    return Account(id, name, created_at.astimezone(UTC), *rest)
