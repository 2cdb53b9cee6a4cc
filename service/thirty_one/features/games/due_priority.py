"""In what order the server does the work that no request asks for."""

from enum import IntEnum

from thirty_one.engine.state import Game
from thirty_one.engine.words import Player


class DuePriority(IntEnum):
    """The values are stored in `games.due_priority`."""

    CLOCK = 0  # a turn's deadline, or the game's expiry
    AWAITED_BOTS = 1  # a person who made their last turn in time is waiting for them
    BOTS_AFTER_A_MISSED_TURN = 2
    UNATTENDED_BOTS = 3  # every person is out, or keeps timing out


def due_priority(game: Game) -> DuePriority:
    if not game.bot_on_turn:
        return DuePriority.CLOCK
    missed = [seat.missed_turns for seat in game.seats if seat.player == Player.HUMAN and not seat.out]
    if 0 in missed:
        return DuePriority.AWAITED_BOTS
    return DuePriority.BOTS_AFTER_A_MISSED_TURN if 1 in missed else DuePriority.UNATTENDED_BOTS
