"""What the server does to a game that no request asks for."""

from thirty_one.game.clock import as_timed_out, deadline, expires_at, turn_of
from thirty_one.game.events import GameEnded
from thirty_one.game.seating import STAND_IN
from thirty_one.store.dues import put_off
from thirty_one.tables.draft import Draft
from thirty_one.tables.house import House
from thirty_one.tables.visit import Caller, visit
from thirty_one.telemetry import metrics


def attend(house: House, game_id: str) -> None:
    """Does what is due. A person's move that gets in first counts, and this then does nothing."""
    game, now, _ = visit(house, Caller(game_id, None))
    draft = Draft(house, game, now, swept=True)
    time_is_up = deadline(game)
    if game.bot_on_turn:
        draft.commit()
    elif time_is_up and time_is_up <= now:
        _finish_the_turn(draft)
        if draft.commit():
            metrics.CLOCK_LAG.observe((now - time_is_up).total_seconds())
    elif not game.over and expires_at(game) <= now:
        draft.add([GameEnded("expired")])
        draft.commit()
    else:
        put_off(house.database, game)


def _finish_the_turn(draft: Draft) -> None:
    seat, turn = draft.game.in_play.turn, turn_of(draft.game.in_play)
    while draft.game.round and turn_of(draft.game.round) == turn:
        draft.add(as_timed_out(draft.play_as(STAND_IN), seat), "clock")
