"""Playing again with the same people: offering, accepting and declining a rematch."""

from collections.abc import Callable
from dataclasses import dataclass

from thirty_one.engine import seating
from thirty_one.engine.events import RematchOffered
from thirty_one.engine.setup import check_first_dealer, create_rematch
from thirty_one.engine.state import Game
from thirty_one.engine.words import Player, Status
from thirty_one.errors import FieldReason, Refusal, invalid
from thirty_one.features.games.access import SeatHolder, TokenEnded, authenticate
from thirty_one.features.games.storage.seat_tokens import insert_token
from thirty_one.features.games.storage.states import read_game
from thirty_one.features.games.tokens import derived_token, hashed, new_seed
from thirty_one.features.games.updates import Update, seated_update
from thirty_one.features.games.writing import GameWrite, write_games
from thirty_one.infra.runtime import Runtime

MOST_REMATCHES = 100  # each adds an event to a game that is over, and so past the limit on events


@dataclass(frozen=True)
class RematchRequest:
    entropy: str | None = None
    first_dealer: int | None = None
    replaces: str | None = None


def rematch(
    runtime: Runtime, caller: SeatHolder, request: RematchRequest, check_quota: Callable[[], None]
) -> Update:
    """The first caller creates the next game, and each later one takes their seat in it.

    An offer adds an event to the finished game, so of two offers at once only one can commit.
    """

    def decide(write: GameWrite) -> str:
        last = write.open_as(caller)
        _check_finished(last.game)
        check_first_dealer(request.first_dealer, len(last.game.seats))
        if rematch_id := _rematch_to_join(last.game, request.replaces):
            # The game before the token: if a copy of this request commits in between, the token shows it.
            change = write.open(rematch_id)
            has_declined = change.game.seats[caller.seat].player == Player.CLOSED
            if not has_declined and _has_sat_down(runtime, caller, rematch_id):
                return rematch_id
            _check_acceptable(change.game, caller.seat, last.game)
            change.add(
                seating.join(change.game, caller.seat, last.game.seats[caller.seat].name, request.entropy)
            )
        else:
            if request.replaces:
                _check_replaceable(write.open(request.replaces).game, last.game)
            check_quota()
            created = create_rematch(
                last.game, caller.seat, new_seed(), request.entropy, request.first_dealer
            )
            change = write.create(created, last.time)
            change.add(seating.start_if_full(change.game))
            last.add([RematchOffered(caller.seat, change.game.id)])
        write.unit_of_work.add(insert_token(change.game, caller.seat, hashed(_token(caller, change.game.id))))
        return change.game.id

    rematch_id = write_games(runtime, decide)
    try:
        holder = authenticate(runtime, rematch_id, _token(caller, rematch_id))
    except TokenEnded:
        detail = "You left this rematch, or were removed. The token that you sent still works."
        raise Refusal("bad_token", detail) from None
    return seated_update(runtime, holder.game, holder.seat, holder.token)


def decline_rematch(runtime: Runtime, caller: SeatHolder, rematch_id: str) -> None:
    def decide(write: GameWrite) -> None:
        last = write.open_as(caller).game
        if rematch_id not in last.rematches:
            raise Refusal("not_found", "This game has no such rematch. Use `rematch.id` from its view.")
        change = write.open(rematch_id)
        if not (change.game.seats[caller.seat].player == Player.CLOSED or _never_began(change.game)):
            if change.game.status != Status.WAITING:
                detail = "This rematch has started. If you have a seat in it, you can leave it."
                raise Refusal("already_started", detail, game_id=rematch_id)
            change.add(seating.decline(change.game, caller.seat, last.seats[caller.seat].name or ""))

    write_games(runtime, decide)


def _check_finished(game: Game) -> None:
    if not game.over:
        raise Refusal("game_not_over", "Finish this game before you ask for a rematch.")
    if game.status != Status.FINISHED:
        raise Refusal("game_not_running", "An abandoned game has no rematch. Create a new game.")


def _rematch_to_join(last: Game, replaces: str | None) -> str | None:
    """None if the caller is to offer a new one."""
    if replaces is None:
        return last.rematch
    if replaces not in last.rematches:
        raise invalid("replaces", FieldReason.NOT_ALLOWED, "This is not a rematch of this game.")
    return None if replaces == last.rematch else last.rematches[last.rematches.index(replaces) + 1]


def _check_replaceable(replaced: Game, last: Game) -> None:
    if replaced.status == Status.WAITING:
        raise Refusal("game_not_over", "That rematch still waits. Accept it, or decline it.")
    if not _never_began(replaced):
        raise Refusal(
            "already_started", "That rematch was dealt, so it cannot be replaced.", game_id=replaced.id
        )
    if len(last.rematches) >= MOST_REMATCHES:
        raise Refusal(
            "game_not_running", f"This game has had its {MOST_REMATCHES} offers. Create a new game."
        )


def _check_acceptable(offered: Game, seat: int, last: Game) -> None:
    if _never_began(offered):
        if offered.id == last.rematch:
            advice = f"To offer another, send `replaces` with its id, {offered.id}."
        else:
            advice = "It has been replaced again: to join the latest, leave out `replaces`."
        raise Refusal("game_not_running", f"That rematch was abandoned. {advice}")
    if offered.status == Status.WAITING and offered.seats[seat].player == Player.CLOSED:
        raise Refusal(
            "already_started", "You declined this rematch, so your seat is closed.", game_id=offered.id
        )


def _never_began(game: Game) -> bool:
    return game.status == Status.ABANDONED and game.dealer is None


def _token(caller: SeatHolder, rematch_id: str) -> str:
    """Derived from the old token, so that a repeated call gets the same one."""
    return derived_token(caller.token, rematch_id.encode())


def _has_sat_down(runtime: Runtime, caller: SeatHolder, rematch_id: str) -> bool:
    found = read_game(runtime.database, rematch_id, hashed(_token(caller, rematch_id)))
    return found is not None and found[1] is not None
