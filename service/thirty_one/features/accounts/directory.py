"""Looking accounts up, and renaming them."""

from collections.abc import Iterable

from thirty_one.features.accounts.account import Account, no_such_account
from thirty_one.features.accounts.storage import accounts
from thirty_one.infra.database import Queryable, Transaction
from thirty_one.infra.paging import Page, TimeAndId, first_page, read_cursor
from thirty_one.infra.runtime import Runtime


def get_account(runtime: Runtime, account_id: str) -> Account:
    if account := accounts.find_by_id(runtime.database, account_id):
        return account
    raise no_such_account()


def find_accounts(database: Queryable, account_ids: Iterable[str]) -> dict[str, Account]:
    """By id. Those that were erased are left out."""
    return accounts.find_all(database, account_ids)


def lock_accounts(transaction: Transaction, account_ids: Iterable[str]) -> dict[str, Account]:
    """As `find_accounts`. An erasure waits for the transaction, and so finds what it writes about them."""
    return accounts.find_all(transaction, account_ids, lock=True)


def rename_account(runtime: Runtime, account_id: str, name: str) -> Account:
    """Its seats keep the names that they were taken under."""
    accounts.rename(runtime.database, account_id, name)
    return get_account(runtime, account_id)


def search_accounts(
    runtime: Runtime, limit: int, subject: str | None, name: str | None, cursor: str | None
) -> Page[Account]:
    found = accounts.search(runtime.database, subject, name, read_cursor(cursor, TimeAndId), limit)
    return first_page(found, limit)
