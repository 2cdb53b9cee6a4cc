"""Advanced: it reads the other hands, then plays each move out over many guesses at the hidden cards."""

from collections.abc import Sequence
from random import Random

from thirty_one.bots.advanced.search import verdicts
from thirty_one.game.moves import Move
from thirty_one.game.seen import SeenEvent
from thirty_one.game.value import Value
from thirty_one.game.view import View


class Advice(Value, frozen=True):
    move: Move
    chance: float  # of a good round: the point, or no life lost


def advise(view: View, events: Sequence[SeenEvent]) -> list[Advice]:
    """Every legal move, best chance first. The same view and events always give the same advice."""
    if not view.legal_moves:
        return []
    advice = [Advice(verdict.move, round(verdict.chance, 3)) for verdict in verdicts(view, events)]
    return sorted(advice, key=lambda each: -each.chance)


def advanced(view: View, events: Sequence[SeenEvent], chance: Random) -> Move:
    return verdicts(view, events)[0].move
