"""Schwimmen, the German game."""

from thirty_one.engine.cards import SHORT_PACK, Cards
from thirty_one.engine.events import RoundEnded
from thirty_one.engine.rules import Rules, Score
from thirty_one.engine.state import Game
from thirty_one.engine.turns.swap_with_table import SwapWithTable
from thirty_one.engine.variants.lives import WithLives

THREE_ACES = 32


class Schwimmen(WithLives):
    name = "schwimmen"
    aliases = ("schnauz", "knack", "hosn_obi")
    summary = "Swap with three cards on the table, collecting one suit. The lowest hand loses a life."
    pack = SHORT_PACK
    max_seats = 9
    turns = SwapWithTable()
    defaults = Rules(
        "same_suit",
        30.5,
        knock_after_move=True,
        lives=3,
        free_ride=True,
        knocker_penalty=1,
        first_lap_knock=True,
        higher_triple_wins=False,
    )
    spares_a_tied_knocker = False

    def score(self, hand: Cards, rules: Rules) -> Score:
        return THREE_ACES if hand[0][0] == hand[1][0] == hand[2][0] == "A" else super().score(hand, rules)

    def sudden_end(self, game: Game) -> RoundEnded | None:
        if ending := self.all_lose_without(game, THREE_ACES, "three_aces"):
            return ending
        return self.showdown(game, "thirty_one") if 31 in self.scores(game).values() else None
