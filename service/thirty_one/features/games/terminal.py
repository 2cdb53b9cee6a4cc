"""What a terminal is shown of a game. api/text/ puts it into words."""

from dataclasses import dataclass

from thirty_one.engine.events import Entry
from thirty_one.engine.moves import Move
from thirty_one.engine.seen import SeenEvent, seen
from thirty_one.engine.state import Game
from thirty_one.engine.view import View, view
from thirty_one.features.games.callers import SeatHolder, Viewer
from thirty_one.features.games.following import wait_for_game
from thirty_one.features.games.moving import apply_move
from thirty_one.features.games.storage import log
from thirty_one.features.games.updates import PAGE, current_view, game_as_of
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.waiters import Waiter


@dataclass(frozen=True)
class Report:
    view: View
    events: list[SeenEvent]  # what has just happened
    left_at: dict[int, int]  # by seat: the version at which a bot replaced its person
    last_round_ended_at: int  # a version

    @classmethod
    def of(cls, game: Game, view: View, entries: list[Entry]) -> "Report":
        seat = view.you.seat if view.you else None
        left_at = {number: each.left_at for number, each in enumerate(game.seats) if each.left_at}
        return cls(view, [seen(entry, seat) for entry in entries], left_at, game.last_round_ended_at or 0)

    def name_at(self, seat: int, version: int) -> str | None:
        """Who had the seat then."""
        now = self.view.seats[seat]
        return now.former_name if version < self.left_at.get(seat, 0) else now.name


def report_table(runtime: Runtime, caller: Viewer, at: int | None) -> Report:
    if at is None or at == caller.game.version:
        return _report(runtime, caller.seat, caller.game, [])
    game = game_as_of(runtime, caller.game, at)
    return Report.of(game, view(game, caller.seat, past=True), [])


def report_move(runtime: Runtime, caller: SeatHolder, move: Move) -> Report:
    return _report(runtime, caller.seat, *apply_move(runtime, caller, move))


def report_after_waiting(runtime: Runtime, caller: Viewer, waiter: Waiter, seconds: int) -> Report:
    """A player waits for their turn, and a spectator for the next event."""
    before = caller.game

    def is_time(game: Game, seat: int | None) -> bool:
        if seat is None:
            return game.over or game.version > before.version
        return game.over or (game.round is not None and game.round.turn == seat)

    game, seat = wait_for_game(runtime, caller, waiter, seconds, is_time)
    entries = log.entries(runtime.database, game.id, max(before.version, game.version - PAGE), game.version)
    return _report(runtime, seat, game, list(entries))


def _report(runtime: Runtime, seat: int | None, game: Game, entries: list[Entry]) -> Report:
    return Report.of(game, current_view(runtime, game, seat), entries)
