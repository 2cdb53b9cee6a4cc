"""Opening a session, which gives a device a token of this server's own, and listing them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from thirty_one.errors import Refusal
from thirty_one.features.accounts.account import Account
from thirty_one.features.accounts.authentication import SESSION_PREFIX, sign_in
from thirty_one.features.accounts.creating import find_or_create
from thirty_one.features.accounts.oidc.verification import verify_jwt
from thirty_one.features.accounts.ownership import proof_in
from thirty_one.features.accounts.signed_in import SignedIn
from thirty_one.features.accounts.storage import sessions
from thirty_one.features.accounts.storage.sessions import Session
from thirty_one.infra.database import Conflict
from thirty_one.infra.idempotency import IdempotentRequest
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.tokens import hashed
from thirty_one.infra.unit_of_work import Statement, UnitOfWork

_ATTEMPTS = 32  # a lost phone can raise the account's epoch again and again, and each time costs one


@dataclass(frozen=True)
class NewToken:
    account: Account
    token: str


def open_session(
    runtime: Runtime,
    id_token: str,
    name: str | None,
    device: str | None,
    key: str | None,
    check_quota: Callable[[], None],
) -> NewToken:
    """`name` is only for an account that this makes. A resent request may bring a newer JWT."""
    jwt = verify_jwt(runtime, id_token)
    request = IdempotentRequest("sessions", key, (jwt.identity, name, device), SESSION_PREFIX)

    def statements() -> list[Statement]:
        check_quota()
        caller = SignedIn(find_or_create(runtime, jwt, name, after_erasure=True), jwt=jwt).checked()
        issuer, proved_at = jwt.provider.issuer, proof_in(runtime.settings, runtime.database, caller.id, jwt)
        return [
            caller.lock_statement(),
            sessions.make_room(caller.id, issuer),
            sessions.insert(caller.id, hashed(request.token), caller.token_epoch, device, issuer, proved_at),
        ]

    return issue_token(runtime, request, statements)


def list_sessions(runtime: Runtime, caller: SignedIn) -> list[Session]:
    return sessions.of_account(runtime.database, caller.id, caller.session_hash)


def issue_token(
    runtime: Runtime, request: IdempotentRequest, statements: Callable[[], list[Statement]]
) -> NewToken:
    """`statements` stores the request's token. It is not called for a resent request."""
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
