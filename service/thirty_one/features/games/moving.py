"""Making a move."""

from thirty_one.engine.decide import decide
from thirty_one.engine.moves import Move
from thirty_one.engine.state import Game
from thirty_one.errors import Refusal
from thirty_one.features.games import metrics
from thirty_one.features.games.access import SeatHolder
from thirty_one.features.games.pending_change import PendingChange
from thirty_one.features.games.storage import log
from thirty_one.features.games.updates import PAGE, Update, update_of
from thirty_one.features.games.writing import GameWrite, write_games
from thirty_one.infra.runtime import Runtime


def make_move(runtime: Runtime, caller: SeatHolder, move: Move) -> Update:
    """A move is for one version of the game. If the game has moved on, it is a resend or it is refused."""
    sent = f"{caller.seat} {move}"
    version = move.version

    def apply_move(write: GameWrite) -> PendingChange:
        nonlocal version
        change = write.open_as(caller)
        if version is None and not write.uses_cache:
            version = change.game.version  # a move without one is for the game as the server first reads it
        if version in (None, change.game.version):
            change.add_move(decide(change.game, caller.seat, move), metrics.MOVES_BY_PEOPLE)
            change.sent = sent
        return change

    change = write_games(runtime, apply_move)
    if change.entries:
        return update_of(runtime, change.game, caller.seat, change.entries)
    if move.version is not None and (
        answer := _answer_again(runtime, change.game, caller.seat, move.version, sent)
    ):
        return answer
    raise Refusal(
        "stale_version",
        f"This move was for version {version}; the game is at {change.game.version}. "
        "Read it and choose again.",
    )


def _answer_again(runtime: Runtime, game: Game, seat: int, version: int, sent: str) -> Update | None:
    """The answer to a resend, if this seat made this very move at that version."""
    entries = list(log.entries(runtime.database, game.id, version, min(version + PAGE, game.version)))
    return update_of(runtime, game, seat, entries) if entries and entries[0].sent == sent else None
