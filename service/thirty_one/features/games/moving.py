"""What a person does to one version of a game: making a move, and removing another person."""

from collections.abc import Callable
from typing import NamedTuple

from thirty_one.engine import removal
from thirty_one.engine.decide import decide
from thirty_one.engine.events import Entry
from thirty_one.engine.moves import Move
from thirty_one.engine.state import Game
from thirty_one.errors import Refusal
from thirty_one.features.games import metrics
from thirty_one.features.games.callers import SeatHolder
from thirty_one.features.games.downtime import credit_downtime
from thirty_one.features.games.pending_change import PendingChange
from thirty_one.features.games.storage import log
from thirty_one.features.games.updates import PAGE, Update, update_of
from thirty_one.features.games.writing import GameWrite, write_games
from thirty_one.infra.runtime import Runtime


class Outcome(NamedTuple):
    game: Game
    entries: list[Entry]  # from the request's own first event on


def make_move(runtime: Runtime, caller: SeatHolder, move: Move) -> Update:
    game, entries = apply_move(runtime, caller, move)
    return update_of(runtime, game, caller.seat, entries)


def apply_move(runtime: Runtime, caller: SeatHolder, move: Move) -> Outcome:
    def add_events(change: PendingChange) -> None:
        change.add_move(decide(change.game, caller.seat, move), metrics.MOVES_BY_PEOPLE)

    return _apply_at_version(runtime, caller, str(move), move.version, add_events)


def kick(runtime: Runtime, caller: SeatHolder, seat: int, version: int | None) -> Update:
    def add_events(change: PendingChange) -> None:
        game = credit_downtime(runtime, change.game, exact=True)
        change.add(removal.kick(game, caller.seat, seat, change.now))

    game, entries = _apply_at_version(runtime, caller, f"kick {seat}", version, add_events)
    return update_of(runtime, game, caller.seat, entries)


def _apply_at_version(
    runtime: Runtime,
    caller: SeatHolder,
    request: str,
    given_version: int | None,
    add_events: Callable[[PendingChange], None],
) -> Outcome:
    """If the game has moved on from the version, the request is a resend or it is refused."""
    sent, version = f"{caller.seat} {request}", given_version

    def apply(write: GameWrite) -> PendingChange:
        nonlocal version
        change = write.open_as(caller)
        if version is None and not write.uses_cache:
            version = change.game.version  # a request without one is for the game as we first read it
        if version in (None, change.game.version):
            add_events(change)
            change.sent = sent
        return change

    change = write_games(runtime, apply)
    if change.entries:
        return Outcome(change.game, change.entries)
    if given_version is not None and (outcome := _answer_again(runtime, change.game, given_version, sent)):
        return outcome
    raise Refusal(
        "stale_version",
        f"This was for version {version}; the game is at {change.game.version}. Read it and choose again.",
    )


def _answer_again(runtime: Runtime, game: Game, version: int, sent: str) -> Outcome | None:
    """The outcome for a resend, if this seat sent this very request at that version."""
    entries = list(log.entries(runtime.database, game.id, version, min(version + PAGE, game.version)))
    return Outcome(game, entries) if entries and entries[0].sent == sent else None
