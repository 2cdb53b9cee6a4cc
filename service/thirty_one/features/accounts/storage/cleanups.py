"""The work that is left once an account's tokens have been stopped. It is noted in the account's row."""

from datetime import timedelta
from typing import NamedTuple

from thirty_one.features.accounts.storage.accounts import IS_BANNED
from thirty_one.infra.database import Database, Transaction
from thirty_one.infra.leases import Lease

_LEASE = Lease("accounts", "id", "cleanup_at", timedelta(seconds=15))
_COLUMNS = f"id::text, token_epoch, {IS_BANNED}, erased, CASE WHEN renaming_seats THEN name END"


class Cleanup(NamedTuple):
    account_id: str
    token_epoch: int
    banned: bool
    erased: bool
    name_for_seats: str | None


def begin(transaction: Transaction, account_id: str) -> Cleanup:
    """Raises the account's token epoch. The caller has the lease."""
    query = f"""UPDATE accounts SET token_epoch = token_epoch + 1, cleanup_at = now() + %s
                WHERE id = %s::uuid RETURNING {_COLUMNS}"""
    return Cleanup(*transaction.rows(query, (_LEASE.duration, account_id))[0])


def schedule_erasure(transaction: Transaction, account_id: str) -> None:
    query = """INSERT INTO accounts (id, name, folded_name, erased, cleanup_at)
               VALUES (%s::uuid, '', '', true, now()) ON CONFLICT DO NOTHING"""
    transaction.rows(query, (account_id,))


def take(database: Database) -> Cleanup | None:
    return next((Cleanup(*row) for row in _LEASE.take(database, returning=_COLUMNS)), None)


def renew(database: Database, cleanup: Cleanup) -> None:
    _LEASE.end(database, cleanup.account_id, after=_LEASE.duration)


def hand_over(database: Database, cleanup: Cleanup) -> None:
    _LEASE.end(database, cleanup.account_id)


def finish(database: Database, cleanup: Cleanup) -> None:
    """Unless a later one has begun meanwhile."""
    done = "UPDATE accounts SET cleanup_at = NULL, renaming_seats = false"
    change = "DELETE FROM accounts" if cleanup.erased else done
    database.rows(f"{change} WHERE id = %s::uuid AND token_epoch = %s", cleanup[:2])
