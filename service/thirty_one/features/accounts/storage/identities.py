"""The `identities` table."""

from collections.abc import Iterable

from thirty_one.features.accounts.account import Identity
from thirty_one.infra.database import Queryable, Transaction


def of_accounts(database: Queryable, account_ids: Iterable[str]) -> dict[str, list[Identity]]:
    """Each account's, oldest first."""
    found: dict[str, list[Identity]] = {id: [] for id in account_ids}
    query = """SELECT account_id::text, issuer, subject FROM identities
               WHERE account_id = ANY (%s::uuid[]) ORDER BY added_at"""
    for account_id, *identity in database.rows(query, (list(found),)) if found else ():
        found[account_id].append(Identity(*identity))
    return found


def insert(transaction: Transaction, account_id: str, identity: Identity) -> None:
    query = "INSERT INTO identities (account_id, issuer, subject) VALUES (%s::uuid, %s, %s)"
    transaction.rows(query, (account_id, *identity))


def delete(transaction: Transaction, identity: Identity) -> None:
    transaction.rows("DELETE FROM identities WHERE issuer = %s AND subject = %s", identity)
