"""Making an account."""

from datetime import UTC, datetime
from uuid import uuid4

from thirty_one.errors import Refusal
from thirty_one.features.accounts.account import Account, Banned, Jwt, made_up_name
from thirty_one.features.accounts.messages import AccountCreated
from thirty_one.features.accounts.signed_in import OutdatedJwt
from thirty_one.features.accounts.storage import accounts, erased_subjects, identities
from thirty_one.features.word_filter.word_list import check_allowed
from thirty_one.infra import outbox
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.unit_of_work import Statement


def new_account(name: str) -> tuple[str, list[Statement]]:
    """Its id, and what to commit."""
    account_id = str(uuid4())
    message = {"messages": outbox.encode([AccountCreated(account_id, datetime.now(UTC))])}
    return account_id, [accounts.insert(account_id, name), Statement(outbox.insert_sql(), message)]


def find_or_create(
    runtime: Runtime, jwt: Jwt, name: str | None = None, after_erasure: bool = False
) -> Account:
    """The account that has the JWT's identity. No claim becomes its name: it may be an email address."""
    if account := accounts.find_by_identity(runtime.database, jwt.identity):
        return account
    check_allowed(runtime.settings, "name", name or "")
    with runtime.database.transaction() as transaction:
        its_hash = erased_subjects.lock(transaction, jwt.identity)
        if account := accounts.find_by_identity(transaction, jwt.identity):
            return account
        if erasure := erased_subjects.find(transaction, its_hash):
            if jwt.issued_at <= erasure.at:
                raise OutdatedJwt
            if not after_erasure:
                detail = "This identity's account was erased. `POST /v1/sessions` makes a new one."
                raise Banned(erasure.ban) if erasure.ban else Refusal("account_erased", detail)
        account_id, statements = new_account(name or made_up_name("Player"))
        for statement in statements:
            transaction.rows(statement.sql, statement.parameters)
        identities.insert(transaction, account_id, jwt.identity)
        if erasure:  # a banned one gets an account too, as an admin could not lift the ban otherwise
            erased_subjects.hand_over(transaction, its_hash, account_id)
            accounts.set_ban(transaction, account_id, erasure.ban)
        return accounts.find_all(transaction, [account_id])[account_id]
