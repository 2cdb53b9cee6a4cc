"""The operator's way to end a game."""

from thirty_one.game.events import GameEnded
from thirty_one.game.refusal import Refusal
from thirty_one.tables.draft import Draft
from thirty_one.tables.house import House
from thirty_one.tables.visit import Caller, visit


def abandon(house: House, game_id: str) -> None:
    while True:
        game, now, _ = visit(house, Caller(game_id, None))
        if game.over:
            raise Refusal("game_not_running", f"That game is over already: it is {game.status}.")
        draft = Draft(house, game, now)
        draft.add([GameEnded("operator")])
        if draft.commit():
            return
