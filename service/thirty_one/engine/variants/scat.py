"""Scat, the American game."""

from thirty_one.engine.cards import FULL_PACK
from thirty_one.engine.events import RoundEnded
from thirty_one.engine.rules import Choices, Rules
from thirty_one.engine.state import Game
from thirty_one.engine.turns.draw_and_discard import DrawAndDiscard
from thirty_one.engine.variants.lives import WithLives
from thirty_one.engine.words import EmptyStock

_CHOICES: Choices = {**WithLives.choices, "empty_stock": tuple(EmptyStock)}


class Scat(WithLives):
    name = "scat"
    aliases = ("blitz", "cadillac", "ride_the_bus")
    summary = "Draw and discard, collecting one suit. The lowest hand loses a life."
    pack = FULL_PACK
    max_seats = 16
    turns = DrawAndDiscard()
    defaults = Rules(
        "same_suit",
        0,
        knock_after_move=False,
        lives=3,
        free_ride=True,
        knocker_penalty=2,
        empty_stock=EmptyStock.SHOWDOWN,
        first_lap_knock=True,
        higher_triple_wins=False,
    )
    choices = _CHOICES
    spares_a_tied_knocker = True

    def sudden_end(self, game: Game) -> RoundEnded | None:
        return self.all_lose_without(game, 31, "thirty_one")
