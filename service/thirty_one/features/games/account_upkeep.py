"""What happens to games when an account's tokens are revoked, or it is banned or erased."""

from collections.abc import Iterator
from functools import partial

from thirty_one.engine import seating
from thirty_one.features.games.access import no_such_game
from thirty_one.features.games.cache import GameCache
from thirty_one.features.games.storage import account_seats, names, seat_tokens
from thirty_one.features.games.writing import GameWrite, write_games
from thirty_one.infra.database import Transaction
from thirty_one.infra.runtime import Runtime


def recheck_callers(transaction: Transaction, account_id: str) -> None:
    """Makes every server read the account again before it serves its seats. Lock the account first."""
    account_seats.revise_running_games(transaction, account_id)


def revoke_seat_tokens(transaction: Transaction, account_id: str) -> None:
    recheck_callers(transaction, account_id)
    seat_tokens.delete_tokens_of(transaction, account_id)


def leave_all_games(runtime: Runtime, account_id: str) -> Iterator[None]:
    """It yields after each game, so that the caller can stop. Running it again does the rest."""

    def leave(write: GameWrite, game_id: str) -> None:
        change = write.open(game_id)
        if tenure := change.game.tenure_of(account_id):
            change.add(seating.leave(change.game, tenure.seat))

    for game_id in account_seats.running_games_of(runtime.database, account_id):
        write_games(runtime, partial(leave, game_id=game_id))
        yield


def erase_from_all_games(runtime: Runtime, account_id: str) -> Iterator[None]:
    """Removes its name and its link to each. It must follow `leave_all_games`, and yields as that does."""
    while game_ids := account_seats.some_games_naming(runtime.database, account_id):
        for game_id in game_ids:
            names.erase_names(runtime.database, game_id, account_id)
            runtime.singleton(GameCache).forget(game_id)
            yield


def erase_all_names(runtime: Runtime, game_id: str) -> None:
    if not names.erase_names(runtime.database, game_id):
        raise no_such_game()
    runtime.singleton(GameCache).forget(game_id)
