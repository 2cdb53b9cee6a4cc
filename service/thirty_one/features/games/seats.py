"""Joining, starting and leaving."""

from thirty_one.engine import seating
from thirty_one.engine.words import Player
from thirty_one.errors import Refusal
from thirty_one.features.games.access import SeatHolder, TokenEnded
from thirty_one.features.games.idempotency import IdempotentRequest
from thirty_one.features.games.lobby import no_such_invite
from thirty_one.features.games.pending_change import PendingChange
from thirty_one.features.games.storage.lobby import game_id_for_invite
from thirty_one.features.games.updates import Update, seated_update, update_since
from thirty_one.features.games.writing import GameWrite, write_games
from thirty_one.infra.runtime import Runtime


def join_game(
    runtime: Runtime, invite: str, name: str | None, entropy: str | None, key: str | None
) -> Update:
    request = IdempotentRequest("seats", key, (invite, name, entropy))
    game_id = game_id_for_invite(runtime.database, invite)

    def decide(write: GameWrite) -> Update | tuple[PendingChange, int]:
        # The game before the key: if a copy of this request commits in between, the key shows it.
        change = write.open(game_id) if game_id else None
        if answer := request.earlier_answer(runtime, write):
            return answer
        if change is None:
            raise no_such_invite()
        seat = seating.lowest_open_seat(change.game)
        change.add(seating.join(change.game, seat, name, entropy))
        request.store(write, change.game, seat)
        return change, seat

    result = write_games(runtime, decide)
    if isinstance(result, Update):
        return result
    change, seat = result
    return seated_update(runtime, change.game, seat, request.token)


def start_game(runtime: Runtime, caller: SeatHolder, bot: Player | None) -> Update:
    def decide(write: GameWrite) -> PendingChange:
        change = write.open_as(caller)
        if caller.seat != change.game.host:
            raise Refusal("not_host", f"Only the host, in seat {change.game.host}, can start the game.")
        if change.game.dealer is None:  # otherwise it has been dealt, and this call is a repeat
            change.add(seating.start(change.game, bot))
        return change

    return update_since(runtime, write_games(runtime, decide).game, caller.seat, 0)


def leave_game(runtime: Runtime, caller: SeatHolder) -> None:
    def decide(write: GameWrite) -> None:
        try:
            change = write.open_as(caller)
        except TokenEnded:  # they have left already
            return
        change.add(seating.leave(change.game, caller.seat))

    write_games(runtime, decide)
