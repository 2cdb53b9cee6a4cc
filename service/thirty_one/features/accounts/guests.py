"""Guests: making one, and linking another device to it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from uuid import uuid4

from thirty_one.errors import Refusal
from thirty_one.features.accounts.account import Account, made_up_name
from thirty_one.features.accounts.authentication import GUEST_TOKEN_PREFIX, sign_in
from thirty_one.features.accounts.signed_in import SignedIn, check_usable
from thirty_one.features.accounts.storage import accounts, guest_tokens
from thirty_one.infra.database import Conflict
from thirty_one.infra.idempotency import IdempotentRequest
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.tokens import hashed, new_code
from thirty_one.infra.unit_of_work import Statement, UnitOfWork

_ATTEMPTS = 4


@dataclass(frozen=True)
class NewToken:
    account: Account
    token: str


@dataclass(frozen=True)
class LinkCode:
    code: str
    expires_at: datetime


def create_guest(
    runtime: Runtime, name: str | None, key: str | None, check_quota: Callable[[], None]
) -> NewToken:
    """`check_quota` may refuse a new guest. It is not called for a resent request."""
    request = IdempotentRequest("accounts", key, name, GUEST_TOKEN_PREFIX)

    def statements() -> list[Statement]:
        check_quota()
        account_id = str(uuid4())
        return [
            accounts.insert_guest(account_id, name or made_up_name("Guest")),
            guest_tokens.insert_token(account_id, hashed(request.token)),
        ]

    return _issue_token(runtime, request, statements)


def create_link_code(runtime: Runtime, caller: SignedIn) -> LinkCode:
    _check_guests_are_on(runtime)
    if caller.account.subject is not None:
        raise Refusal("not_a_guest", "This account needs no code: sign in with the provider on each device.")
    code = new_code()
    with runtime.database.transaction() as transaction:
        caller.lock_for_update(transaction)
        return LinkCode(code, guest_tokens.insert_code(transaction, caller.id, hashed(code)))


def link_device(runtime: Runtime, code: str, key: str | None) -> NewToken:
    request = IdempotentRequest("link", key, code, GUEST_TOKEN_PREFIX)

    def statements() -> list[Statement]:
        account_id = guest_tokens.account_id_for_code(runtime.database, hashed(code))
        account = accounts.find_by_id(runtime.database, account_id) if account_id else None
        if account is None:
            if request.earlier_result(runtime.database):  # a copy of this request has just used the code
                raise Conflict
            detail = "This code is wrong, used, or over 10 minutes old. Make a new one on the other device."
            raise Refusal("not_found", detail)
        return [
            accounts.lock_while_unchanged(check_usable(account)),
            guest_tokens.use_code(hashed(code)),
            guest_tokens.insert_token(account.id, hashed(request.token), account.token_epoch),
        ]

    return _issue_token(runtime, request, statements)


def _issue_token(
    runtime: Runtime, request: IdempotentRequest, statements: Callable[[], list[Statement]]
) -> NewToken:
    _check_guests_are_on(runtime)
    for _ in range(_ATTEMPTS):
        with suppress(Conflict):
            unit_of_work = UnitOfWork(runtime.database)
            if earlier := request.earlier_result(runtime.database):
                with request.answering_again(runtime.database, earlier):
                    account = sign_in(runtime, earlier.token).account
                unit_of_work.add(request.lock_key(earlier))
                unit_of_work.commit()
                return NewToken(account, earlier.token)
            unit_of_work.add(*statements(), *request.store_key())
            unit_of_work.commit()
            return NewToken(sign_in(runtime, request.token).account, request.token)
    raise Refusal("overloaded", "Too many others are changing this account. Try again in a moment.")


def _check_guests_are_on(runtime: Runtime) -> None:
    if not runtime.settings.guests:
        raise Refusal("guests_off", "This server makes and links no guests.")
