"""Draw the upcard or from the stock, then discard."""

from thirty_one.game.events import Discarded, Drew, Event
from thirty_one.game.moves import Move
from thirty_one.game.state import Round
from thirty_one.game.turns.base import Turns


class DrawAndDiscard(Turns):
    middle_cards = 1
    has_upcard = True

    def options(self, round: Round, version: int | None) -> list[Move]:
        if round.phase == "draw":
            return [Move(kind, version=version) for kind in ("draw_stock", "draw_upcard", "knock", "pass")]
        hand = round.hands[round.turn]
        return [Move("discard", card, None, knock, version) for knock in (False, True) for card in hand]

    def objection_to_kind(self, round: Round, move: Move) -> str | None:
        if round.phase == "discard":
            if move.kind != "discard":
                return "You have drawn; now discard one of your four cards."
            if move.card not in round.hands[round.turn]:
                return f"You do not hold {move.card}."
            if move.card == round.drawn and move.card in round.known:
                return "You may not discard the upcard that you have just taken."
        elif move.kind == "discard":
            return "Draw a card before you discard."
        elif move.kind == "pass" and round.knocker is None:
            return "You may pass only in the last lap, after a knock. Draw or knock."
        elif move.kind not in ("draw_stock", "draw_upcard", "knock", "pass"):
            return f"This variant has no {move.kind}. Draw from the stock or take the upcard."
        return None

    def play(self, round: Round, move: Move) -> Event:
        if move.kind == "draw_stock":
            return Drew(round.turn, "stock", round.stock[0])
        if move.kind == "draw_upcard":
            return Drew(round.turn, "upcard", round.discards[-1])
        if move.kind == "discard" and move.card:
            return Discarded(round.turn, move.card)
        return super().play(round, move)

    def stock_has_run_out(self, round: Round) -> bool:
        return not round.stock
