"""The legal moves, as what each leaves in the hand and in the middle."""

from collections.abc import Iterator, Sequence

from thirty_one.bots.advanced.position import Position
from thirty_one.engine.cards import Cards
from thirty_one.engine.moves import Move
from thirty_one.engine.value import Value
from thirty_one.engine.words import MoveKind


class Option(Value, frozen=True):
    hand: Cards
    middle: Cards  # the upcard or the table, as far as it is known
    passes: int = 0
    blind: bool = False  # hidden cards are still to come into the hand


class Plan(Value, frozen=True):
    """One way to finish the turn. A move that only begins a turn may have several."""

    move: Move
    option: Option
    knock: bool | None  # None: it depends on the card drawn


def plans_for(position: Position, moves: Sequence[Move]) -> list[Plan]:
    return [plan for move in moves for plan in _plans(position, move)]


def _plans(position: Position, move: Move) -> Iterator[Plan]:
    round, hand = position.round, position.hand
    middle = round.table or ((round.upcard,) if round.upcard else ())
    may_add_knock = (
        position.rules.knock_after_move and round.knocker is None and not position.laps_until_knock
    )
    kept = tuple(card for card in hand if card != move.card)
    match move:
        case Move(MoveKind.DRAW_STOCK):
            yield Plan(move, Option(hand, (), blind=True), None if may_add_knock else False)
        case Move(MoveKind.DRAW_UPCARD):
            for card in hand:
                option = Option((*(other for other in hand if other != card), *middle), (card,))
                yield from (Plan(move, option, knock) for knock in (False, True)[: 1 + may_add_knock])
        case Move(MoveKind.DISCARD, str(card)):
            yield Plan(move, Option(kept, (card,)), move.knock)
        case Move(MoveKind.SWAP, str(card), str(take)):
            table = tuple(card if other == take else other for other in middle)
            yield Plan(move, Option((*kept, take), table), move.knock)
        case Move(MoveKind.SWAP_ALL):
            yield Plan(move, Option(middle or hand, hand, blind=not middle), move.knock)
        case Move(MoveKind.PASS):
            yield Plan(move, Option(hand, middle, (round.passes or 0) + 1 if middle else 0), False)
        case _:
            yield Plan(move, Option(hand, middle), True)
