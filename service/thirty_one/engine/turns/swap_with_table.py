"""Swap cards with three that lie face up on the table."""

from thirty_one.engine.events import Event, Swapped, TableTurned
from thirty_one.engine.moves import Move
from thirty_one.engine.rules import Rules
from thirty_one.engine.state import Round
from thirty_one.engine.turns.base import Objection, Turns
from thirty_one.engine.words import MoveKind, MoveReason, Phase


class SwapWithTable(Turns):
    middle_cards = 3
    has_upcard = False

    def options(self, round: Round, version: int | None) -> list[Move]:
        if round.phase == Phase.CHOOSE:
            return [Move(MoveKind.SWAP_ALL, version=version), Move(MoveKind.PASS, version=version)]
        moves = []
        for knock in (False, True):
            for card in round.hands[round.turn]:
                moves += [Move(MoveKind.SWAP, card, take, knock, version) for take in round.table]
            moves.append(Move(MoveKind.SWAP_ALL, knock=knock, version=version))
        return [*moves, Move(MoveKind.KNOCK, version=version), Move(MoveKind.PASS, version=version)]

    def objection_to_kind(self, round: Round, move: Move) -> Objection | None:
        if round.phase == Phase.CHOOSE:
            if move.kind not in (MoveKind.SWAP_ALL, MoveKind.PASS) or move.knock:
                return Objection(
                    MoveReason.DEALER_MUST_CHOOSE,
                    "As dealer, keep your hand (pass) or take the unseen table (swap_all), with no knock.",
                )
        elif move.kind == MoveKind.SWAP:
            if move.card not in round.hands[round.turn]:
                return Objection(MoveReason.CARD_NOT_HELD, f"You do not hold {move.card}.")
            if move.take not in round.table:
                return Objection(MoveReason.CARD_NOT_ON_TABLE, f"{move.take} is not on the table.")
        elif move.kind not in (MoveKind.SWAP_ALL, MoveKind.KNOCK, MoveKind.PASS):
            return Objection(
                MoveReason.NOT_IN_VARIANT,
                f"This variant has no {move.kind}. Swap with the table, pass or knock.",
            )
        return None

    def play(self, round: Round, move: Move) -> Event:
        if move.kind == MoveKind.SWAP and move.card and move.take:
            return Swapped(round.turn, (move.card,), (move.take,))
        if move.kind == MoveKind.SWAP_ALL:
            return Swapped(
                round.turn, round.hands[round.turn], round.table, unseen=round.phase == Phase.CHOOSE
            )
        return super().play(round, move)

    def after(self, round: Round) -> Event | None:
        return TableTurned(round.table) if round.phase == Phase.CHOOSE else None

    def before_next_turn(self, round: Round) -> Event | None:
        return TableTurned(round.stock[:3]) if _all_passed(round) else None

    def stock_has_run_out(self, round: Round, rules: Rules) -> bool:
        return _all_passed(round) and len(round.stock) < 3


def _all_passed(round: Round) -> bool:
    return round.passes == len(round.order)
