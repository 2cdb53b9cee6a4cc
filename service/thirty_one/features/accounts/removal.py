"""Stopping an account's tokens: to lock out its other devices, to ban it, or to erase it.

Each has two steps. One small transaction stops the tokens. Then the cleanup goes through the account's games
and rows a few at a time, for it may have very many. If the request cannot finish that, a background job does.
"""

import logging
import time
from collections.abc import Iterator
from datetime import UTC, datetime

from thirty_one.errors import Refusal
from thirty_one.features.accounts.account import Account, no_such_account
from thirty_one.features.accounts.messages import AccountErased
from thirty_one.features.accounts.signed_in import SignedIn, announce_revocation
from thirty_one.features.accounts.storage import accounts, cleanups, erased_subjects, guest_tokens
from thirty_one.features.accounts.storage.cleanups import Cleanup
from thirty_one.features.games import account_upkeep as games
from thirty_one.infra import outbox, personal_data
from thirty_one.infra.database import Transaction
from thirty_one.infra.runtime import Runtime

logger = logging.getLogger(__name__)
logger.setLevel(logging.INFO)  # whatever level the operator has set

CLEANUP_SECONDS = 10  # for one request. It is shorter than the lease
ERASURE_MESSAGE = "account erased"  # `thirty-one erase-again` looks for this


def revoke_other_tokens(runtime: Runtime, caller: SignedIn) -> None:
    """All but the caller's own. A resent request then derives a token that is unknown, and is refused."""
    with runtime.database.transaction() as transaction:
        cleanup = _begin(runtime, transaction, caller.lock_for_update(transaction))
        accounts.revoke_tokens(transaction, caller.id, caller.jwt)
        guest_tokens.keep_only(transaction, caller.id, caller.guest_token_hash, cleanup.token_epoch)
    _clean_up_for_a_while(runtime, cleanup)


def set_banned(runtime: Runtime, account_id: str, banned: bool) -> None:
    with runtime.database.transaction() as transaction:
        account = _lock(transaction, account_id)
        accounts.set_banned(transaction, account_id, banned)
        cleanup = _begin(runtime, transaction, account) if banned else None
    if cleanup:
        _clean_up_for_a_while(runtime, cleanup)


def erase_own_account(runtime: Runtime, caller: SignedIn) -> None:
    with runtime.database.transaction() as transaction:
        account = caller.lock_for_update(transaction, allow_banned=True)
        cleanup = _erase(runtime, transaction, account, caller.jwt.issued_at if caller.jwt else None)
    _clean_up_for_a_while(runtime, cleanup)


def erase_account(runtime: Runtime, account_id: str) -> None:
    with runtime.database.transaction() as transaction:
        cleanup = _erase(runtime, transaction, _lock(transaction, account_id), None)
    _clean_up_for_a_while(runtime, cleanup)


def finish_cleanups(runtime: Runtime) -> None:
    """The background job."""
    while not runtime.is_stopping and (cleanup := cleanups.take(runtime.database)):
        renew_at = time.monotonic() + CLEANUP_SECONDS
        for _ in _clean_up(runtime, cleanup):
            if time.monotonic() > renew_at:
                cleanups.renew(runtime.database, cleanup)
                renew_at = time.monotonic() + CLEANUP_SECONDS


def ensure_cleanups(runtime: Runtime, transaction: Transaction, erased: list[AccountErased]) -> None:
    for each in erased:
        if not each.has_cleanup:
            cleanups.schedule_erasure(transaction, each.account_id)


def _lock(transaction: Transaction, account_id: str) -> Account:
    if account := accounts.lock(transaction, account_id):
        return account
    raise no_such_account()


def _begin(runtime: Runtime, transaction: Transaction, locked: Account) -> Cleanup:
    cleanup = cleanups.begin(transaction, locked.id)
    transaction.after_commit.append(lambda: announce_revocation(runtime, locked.id, cleanup.token_epoch))
    return cleanup


def _erase(
    runtime: Runtime, transaction: Transaction, locked: Account, jwt_issued_at: datetime | None
) -> Cleanup:
    erased_subjects.remember(transaction, locked.id, jwt_issued_at)
    accounts.mark_erased(transaction, locked.id)
    outbox.add(runtime, transaction, AccountErased(locked.id, datetime.now(UTC), has_cleanup=True))
    return _begin(runtime, transaction, locked)


def _clean_up_for_a_while(runtime: Runtime, cleanup: Cleanup) -> None:
    give_up = time.monotonic() + CLEANUP_SECONDS
    for _ in _clean_up(runtime, cleanup):
        if time.monotonic() > give_up or runtime.is_stopping:
            cleanups.hand_over(runtime.database, cleanup)
            return


def _clean_up(runtime: Runtime, cleanup: Cleanup) -> Iterator[object]:
    """It yields after each small step, and does the rest when it is called again."""
    account_id, failure = cleanup.account_id, None
    if cleanup.erased:  # here and not with the commit, whose server may die before it can log
        logger.info(ERASURE_MESSAGE, extra={"account_id": account_id})
    yield from games.recheck_callers(runtime, account_id)
    parts: list[Iterator[object]] = [guest_tokens.delete_revoked(runtime.database, account_id)]
    if cleanup.banned or cleanup.erased:
        parts.append(games.leave_all(runtime, account_id))
    if cleanup.erased:
        parts += personal_data.erasures(runtime, account_id)
    for part in parts:
        try:
            yield from part
        except Refusal as refusal:  # such as a game that cannot be read. The other parts need not wait
            failure = refusal
    if failure:
        raise failure
    cleanups.finish(runtime.database, cleanup)
