"""A game's record, once it is over."""

from thirty_one.game.record import write_record
from thirty_one.game.refusal import Refusal
from thirty_one.store import log
from thirty_one.tables.house import House
from thirty_one.tables.visit import Caller, visit


def record(house: House, caller: Caller) -> bytes:
    game = visit(house, caller).game
    if not game.over:
        raise Refusal("game_not_over", "The record shows every card, so it opens when the game is over.")
    return write_record(game, log.entries(house.database, game.id, 0, game.version))
