"""What happens to games when an account's tokens are revoked, or it is banned or erased."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from thirty_one.engine import seating
from thirty_one.features.games.access import no_such_game
from thirty_one.features.games.cache import GameCache
from thirty_one.features.games.storage import account_seats, names, seat_tokens
from thirty_one.features.games.storage.codec import UnreadableGame
from thirty_one.features.games.writing import GameWrite, write_games
from thirty_one.infra.database import Transaction
from thirty_one.infra.runtime import Runtime

logger = logging.getLogger(__name__)


def recheck_callers(transaction: Transaction, account_id: str) -> None:
    """Makes every server read the account again before it serves its seats. Lock the account first."""
    account_seats.raise_revisions(transaction, account_id)


def revoke_seat_tokens(transaction: Transaction, account_id: str) -> None:
    recheck_callers(transaction, account_id)
    seat_tokens.delete_tokens_of(transaction, account_id)


def take_out_of_games(runtime: Runtime, account_id: str, erase: bool) -> Iterator[None]:
    """It leaves those that are running. With `erase`, all of them then lose its name and their link to it.

    This yields after each game, so that the caller can stop. Running it again does the rest.
    It raises UnreadableGame only at the end, so that one such game holds up no other.
    """
    database, unreadable = runtime.database, list[str]()

    def leave(write: GameWrite, game_id: str) -> None:
        change = write.open(game_id)
        if tenure := change.game.tenure_of(account_id):
            change.add(seating.leave(change.game, tenure.seat))

    for game_id in account_seats.running_games_of(database, account_id):
        with _noting_if_unreadable(game_id, unreadable):
            write_games(runtime, partial(leave, game_id=game_id))
        yield
    while erase and (game_ids := account_seats.some_games_naming(database, account_id, unreadable)):
        for game_id in game_ids:
            with _noting_if_unreadable(game_id, unreadable):
                names.erase_names(database, game_id, account_id)
            runtime.singleton(GameCache).forget(game_id)
            yield
    if unreadable:
        raise UnreadableGame


def erase_all_names(runtime: Runtime, game_id: str) -> None:
    if not names.erase_names(runtime.database, game_id):
        raise no_such_game()
    runtime.singleton(GameCache).forget(game_id)


@contextmanager
def _noting_if_unreadable(game_id: str, unreadable: list[str]) -> Iterator[None]:
    try:
        yield
    except UnreadableGame:
        logger.warning(
            "A ban or an erasure waits for a game that cannot be read.", extra={"game_id": game_id}
        )
        unreadable.append(game_id)
