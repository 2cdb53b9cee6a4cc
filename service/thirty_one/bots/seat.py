"""Putting a bot in a seat: the one place where it is handed what it may know."""

from collections.abc import Callable, Sequence
from random import Random

from thirty_one.engine.moves import Move
from thirty_one.engine.seen import SeenEvent
from thirty_one.engine.shuffle import bot_chance
from thirty_one.engine.state import Game
from thirty_one.engine.view import View, view

Bot = Callable[[View, Sequence[SeenEvent], Random], Move]

# The latest events that a bot is shown: always the whole round, and a fixed cost however long the game.
# The longest round has 503 events before its end: 16 seats, a knock on turn 200, and 71 new stocks.
MEMORY = 512


def ask(bot: Bot, game: Game, events: Sequence[SeenEvent]) -> Move:
    """The bot's move for the seat on turn. `events` are the game's latest, as that seat saw them."""
    round = game.in_play
    chance = Random(bot_chance(game.seed, round.number, game.version - round.first_version))
    return bot(view(game, round.turn), events[-MEMORY:], chance)
