"""Draw the upcard or from the stock, then discard."""

from thirty_one.engine.cards import Cards
from thirty_one.engine.events import Discarded, Drew, Event
from thirty_one.engine.moves import Move
from thirty_one.engine.rules import Rules
from thirty_one.engine.state import Round
from thirty_one.engine.turns.base import Objection, Turns
from thirty_one.engine.words import EmptyStock, MoveKind, MoveReason, Phase


class DrawAndDiscard(Turns):
    middle_cards = 1
    has_upcard = True

    def options(self, round: Round, version: int | None) -> list[Move]:
        if round.phase == Phase.DRAW:
            return [
                Move(kind, version=version)
                for kind in (MoveKind.DRAW_STOCK, MoveKind.DRAW_UPCARD, MoveKind.KNOCK, MoveKind.PASS)
            ]
        hand = round.hands[round.turn]
        return [
            Move(MoveKind.DISCARD, card, None, knock, version) for knock in (False, True) for card in hand
        ]

    def objection_to_kind(self, round: Round, move: Move) -> Objection | None:
        if round.phase == Phase.DISCARD:
            if move.kind != MoveKind.DISCARD:
                return Objection(
                    MoveReason.MUST_DISCARD, "You have drawn; now discard one of your four cards."
                )
            if move.card not in round.hands[round.turn]:
                return Objection(MoveReason.CARD_NOT_HELD, f"You do not hold {move.card}.")
            if move.card == round.drawn and move.card in round.known:
                return Objection(
                    MoveReason.UPCARD_JUST_TAKEN, "You may not discard the upcard that you have just taken."
                )
        elif move.kind == MoveKind.DISCARD:
            return Objection(MoveReason.MUST_DRAW, "Draw a card before you discard.")
        elif move.kind == MoveKind.PASS and round.knocker is None:
            return Objection(
                MoveReason.PASS_BEFORE_LAST_LAP,
                "You may pass only in the last lap, after a knock. Draw or knock.",
            )
        elif move.kind not in (MoveKind.DRAW_STOCK, MoveKind.DRAW_UPCARD, MoveKind.KNOCK, MoveKind.PASS):
            return Objection(
                MoveReason.NOT_IN_VARIANT,
                f"This variant has no {move.kind}. Draw from the stock or take the upcard.",
            )
        return None

    def play(self, round: Round, move: Move) -> Event:
        if move.kind == MoveKind.DRAW_STOCK:
            return Drew(round.turn, "stock", round.stock[0])
        if move.kind == MoveKind.DRAW_UPCARD:
            return Drew(round.turn, "upcard", round.discards[-1])
        if move.kind == MoveKind.DISCARD and move.card:
            return Discarded(round.turn, move.card)
        return super().play(round, move)

    def to_reshuffle(self, round: Round, rules: Rules) -> Cards:
        return round.discards[:-1] if rules.empty_stock == EmptyStock.RESHUFFLE else ()

    def stock_has_run_out(self, round: Round, rules: Rules) -> bool:
        return not round.stock and not self.to_reshuffle(round, rules)
