"""What quick match and ratings need of games."""

import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple

from thirty_one.engine import seating
from thirty_one.engine.setup import create_matched
from thirty_one.features.games.callers import CallerAccount
from thirty_one.features.games.messages import GameRated
from thirty_one.features.games.new_seats import bind_seat
from thirty_one.features.games.seeds import new_seed
from thirty_one.features.games.storage import account_seats
from thirty_one.features.games.storage.states import read_time
from thirty_one.features.games.writing import GameWrite, write_games
from thirty_one.infra import outbox
from thirty_one.infra.database import Transaction
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.unit_of_work import Statement

_chance = secrets.SystemRandom()


class MatchTerms(NamedTuple):
    variant: str
    seats: int
    points_to_win: int | None


def create_matched_game(
    runtime: Runtime,
    terms: MatchTerms,
    accounts: Sequence[CallerAccount],
    rated: bool,
    statements_for: Callable[[str], list[Statement]],
) -> bool:
    """Seats the accounts at random, gives the other seats to bots, and deals.

    `statements_for` gets the game's id, and what it returns is committed with the game. If one of those
    conflicts, or an account has changed, nothing is written and the result is False.
    """
    by_seat = _chance.sample([*accounts, *[None] * (terms.seats - len(accounts))], terms.seats)
    names = [account.name if account else None for account in by_seat]
    first_dealer = _chance.randrange(terms.seats)

    def decide(write: GameWrite) -> bool:
        if write.is_retry:
            return False
        created = create_matched(terms.variant, terms.points_to_win, names, first_dealer, rated, new_seed())
        change = write.create(created, read_time(runtime.database))
        change.add(seating.start_if_full(change.game))
        for seat, account in enumerate(by_seat):
            if account:
                bind_seat(change, seat, write.lock_account(account))
        write.unit_of_work.add(*statements_for(change.game.id))
        return True

    return write_games(runtime, decide)


def is_playing_in(runtime: Runtime, account_id: str, game_id: str) -> bool:
    """False once the game is over, or the account has left it."""
    return account_seats.is_playing_in(runtime.database, account_id, game_id)


def show_rating_changes(runtime: Runtime, transaction: Transaction, games: list[GameRated]) -> None:
    """The games' `standings` have them from now on, so their players can be told of the end."""
    for game in games:
        changes = {each.seat: each.rating_change for each in game.standings or ()}
        account_seats.store_rating_changes(transaction, game.game_id, changes)
    outbox.add(runtime, transaction, *(notice for game in games for notice in game.notices))
