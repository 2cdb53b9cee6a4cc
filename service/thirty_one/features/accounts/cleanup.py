"""What follows when an account's tokens are stopped, or it is renamed by an admin, banned or erased.

Each has two steps. One small transaction changes the account. Then the cleanup goes through its games and
rows a few at a time, for it may have very many. If the request cannot finish that, a background job does.
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from thirty_one.errors import Refusal
from thirty_one.features.accounts.messages import AccountErased
from thirty_one.features.accounts.signed_in import announce_revocation
from thirty_one.features.accounts.storage import cleanups, sessions
from thirty_one.features.accounts.storage.cleanups import Cleanup
from thirty_one.features.games import account_upkeep as games
from thirty_one.infra import personal_data
from thirty_one.infra.database import Transaction
from thirty_one.infra.runtime import Runtime

logger = logging.getLogger(__name__)
logger.setLevel(logging.INFO)  # whatever level the operator has set

CLEANUP_SECONDS = 10  # for one request. It is shorter than the lease
ERASURE_MESSAGE = "account erased"  # `thirty-one erase-again` looks for this


@contextmanager
def changing_tokens(runtime: Runtime) -> Iterator[tuple[Transaction, Callable[[str], int]]]:
    """A transaction, and a function that raises the token epoch of an account which it has locked.

    That returns the new epoch. After the commit comes the cleanup, of the account as it was at that call.
    """
    begun: list[Cleanup] = []

    def raise_epoch(account_id: str) -> int:
        begun.append(cleanups.begin(transaction, account_id))
        return begun[-1].token_epoch

    with runtime.database.transaction() as transaction:
        yield transaction, raise_epoch
    for cleanup in begun:
        announce_revocation(runtime, cleanup.account_id, cleanup.token_epoch)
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
    parts: list[Iterator[object]] = [sessions.delete_revoked(runtime.database, account_id)]
    if cleanup.banned or cleanup.erased:
        parts.append(games.leave_all(runtime, account_id))
    if cleanup.name_for_seats:
        parts.append(games.rename_seats(runtime, account_id, cleanup.name_for_seats))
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
