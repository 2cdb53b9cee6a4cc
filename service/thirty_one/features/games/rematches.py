"""Playing again with the same people."""

from collections.abc import Callable

from thirty_one.engine import seating
from thirty_one.engine.events import RematchOffered
from thirty_one.engine.setup import create_rematch
from thirty_one.engine.words import Status
from thirty_one.errors import Refusal
from thirty_one.features.games.access import SeatHolder, TokenEnded, authenticate
from thirty_one.features.games.storage.seat_tokens import insert_token
from thirty_one.features.games.storage.states import read_game
from thirty_one.features.games.tokens import derived_token, hashed, new_seed
from thirty_one.features.games.updates import Update, update_since, with_token
from thirty_one.features.games.writing import GameWrite, write_games
from thirty_one.infra.runtime import Runtime


def rematch(
    runtime: Runtime, caller: SeatHolder, entropy: str | None, check_quota: Callable[[], None]
) -> Update:
    """The first caller creates the next game, and each later one takes their seat in it."""

    def decide(write: GameWrite) -> str:
        last = write.open_as(caller)
        if not last.game.over:
            raise Refusal("game_not_over", "Finish this game before you ask for a rematch.")
        if last.game.status != Status.FINISHED:
            raise Refusal("game_not_running", "An abandoned game has no rematch. Create a new game.")
        if last.game.rematch is None:
            check_quota()
            change = write.create(create_rematch(last.game, caller.seat, new_seed(), entropy), last.time)
            change.add(seating.start_if_full(change.game))
            last.add([RematchOffered(caller.seat, change.game.id)])
        else:
            # The game before the token: if a copy of this request commits in between, the token shows it.
            change = write.open(last.game.rematch)
            if _has_sat_down(runtime, caller, change.game.id):
                return change.game.id
            change.add(seating.join(change.game, caller.seat, last.game.seats[caller.seat].name, entropy))
        write.unit_of_work.add(insert_token(change.game, caller.seat, hashed(_token(caller, change.game.id))))
        return change.game.id

    rematch_id = write_games(runtime, decide)
    try:
        holder = authenticate(runtime, rematch_id, _token(caller, rematch_id))
    except TokenEnded:
        detail = "You left this rematch, which ended its token. The one that you sent still works."
        raise Refusal("bad_token", detail) from None
    return with_token(update_since(runtime, holder.game, holder.seat, 0), holder.token)


def _token(caller: SeatHolder, rematch_id: str) -> str:
    """Derived from the old token, so that a repeated call gets the same one."""
    return derived_token(caller.token, rematch_id.encode())


def _has_sat_down(runtime: Runtime, caller: SeatHolder, rematch_id: str) -> bool:
    found = read_game(runtime.database, rematch_id, hashed(_token(caller, rematch_id)))
    return found is not None and found[1] is not None
