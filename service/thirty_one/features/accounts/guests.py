"""Guests: making one, and linking another device to it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from thirty_one.errors import Refusal
from thirty_one.features.accounts.account import made_up_name
from thirty_one.features.accounts.authentication import SESSION_PREFIX
from thirty_one.features.accounts.creating import new_account
from thirty_one.features.accounts.ownership import usable_identities
from thirty_one.features.accounts.sessions import NewToken, issue_token
from thirty_one.features.accounts.signed_in import SignedIn, check_usable
from thirty_one.features.accounts.storage import accounts, link_codes, sessions
from thirty_one.infra.database import Conflict
from thirty_one.infra.idempotency import IdempotentRequest
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.tokens import hashed, new_code
from thirty_one.infra.unit_of_work import Statement


@dataclass(frozen=True)
class LinkCode:
    code: str
    expires_at: datetime


def create_guest(
    runtime: Runtime, name: str | None, device: str | None, key: str | None, check_quota: Callable[[], None]
) -> NewToken:
    """`check_quota` may refuse a new guest. It is not called for a resent request."""
    _check_guests_are_on(runtime)
    request = IdempotentRequest("accounts", key, name, SESSION_PREFIX)

    def statements() -> list[Statement]:
        check_quota()
        account_id, inserts = new_account(name or made_up_name("Guest"))
        return [*inserts, sessions.insert(account_id, hashed(request.token), device=device)]

    return issue_token(runtime, request, statements)


def create_link_code(runtime: Runtime, caller: SignedIn) -> LinkCode:
    _check_guests_are_on(runtime)
    code = new_code()
    with runtime.database.transaction() as transaction:
        caller.lock_for_update(transaction)
        if usable_identities(runtime.settings, transaction, caller.id):
            raise Refusal(
                "not_a_guest", "This account needs no code: sign in with a provider on each device."
            )
        return LinkCode(code, link_codes.insert(transaction, caller.id, hashed(code)))


def link_device(runtime: Runtime, code: str, device: str | None, key: str | None) -> NewToken:
    _check_guests_are_on(runtime)
    request = IdempotentRequest("link", key, code, SESSION_PREFIX)

    def statements() -> list[Statement]:
        account_id = link_codes.account_id_for(runtime.database, hashed(code))
        account = accounts.find_by_id(runtime.database, account_id) if account_id else None
        if account is None:
            if request.earlier_result(runtime.database):  # a copy of this request has just used the code
                raise Conflict
            detail = "This code is wrong, used, or over 10 minutes old. Make a new one on the other device."
            raise Refusal("not_found", detail)
        return [
            accounts.lock_while_unchanged(check_usable(account)),
            link_codes.use(hashed(code)),
            sessions.insert(account.id, hashed(request.token), account.token_epoch, device),
        ]

    return issue_token(runtime, request, statements)


def _check_guests_are_on(runtime: Runtime) -> None:
    if not runtime.settings.guests:
        raise Refusal("guests_off", "This server makes and links no guests.")
