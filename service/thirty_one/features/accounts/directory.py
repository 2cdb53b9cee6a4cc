"""Looking accounts up, and renaming them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from thirty_one.errors import FieldReason, invalid
from thirty_one.features.accounts.account import Account, no_such_account
from thirty_one.features.accounts.storage import accounts
from thirty_one.infra.cursors import Position, read_cursor, write_cursor
from thirty_one.infra.database import Queryable
from thirty_one.infra.runtime import Runtime


@dataclass(frozen=True)
class AccountPage:
    accounts: Sequence[Account]
    next: str | None


def get_account(runtime: Runtime, account_id: str) -> Account:
    if account := accounts.find_by_id(runtime.database, account_id):
        return account
    raise no_such_account()


def find_accounts(database: Queryable, account_ids: Iterable[str]) -> dict[str, Account]:
    """By id. Those that were erased are left out."""
    return accounts.find_all(database, account_ids)


def rename_account(runtime: Runtime, account_id: str, name: str) -> Account:
    """Its seats keep the names that they were taken under."""
    accounts.rename(runtime.database, account_id, name)
    return get_account(runtime, account_id)


def check_invited_exist(runtime: Runtime, invited: tuple[str, ...]) -> None:
    found = accounts.find_all(runtime.database, invited)
    for place, account_id in enumerate(invited):
        if account_id not in found:
            raise invalid(f"invited.{place}", FieldReason.NOT_ALLOWED, "There is no account with this id.")


def search_accounts(
    runtime: Runtime,
    limit: int,
    subject: str | None = None,
    name: str | None = None,
    cursor: str | None = None,
) -> AccountPage:
    found = accounts.search(
        runtime.database, subject, name, read_cursor(cursor) if cursor else None, limit + 1
    )
    if len(found) <= limit:
        return AccountPage(found, None)
    last = found[limit - 1]
    return AccountPage(found[:limit], write_cursor(Position(last.created_at, last.id)))
