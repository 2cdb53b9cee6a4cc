"""Advanced: it reads the other hands, then plays each move out over many guesses at the hidden cards."""

from collections.abc import Sequence
from random import Random

from thirty_one.bots.advanced.search import Verdict, verdicts
from thirty_one.engine.moves import Move
from thirty_one.engine.seen import SeenEvent
from thirty_one.engine.value import Value
from thirty_one.engine.view import View
from thirty_one.engine.words import MoveKind


class Advice(Value, frozen=True):
    move: Move
    chance: float  # of a good round: the point, or no life lost


def advise(view: View, events: Sequence[SeenEvent]) -> list[Advice]:
    """Every legal move, best chance first. The same view and events always give the same advice."""
    if not view.legal_moves:
        return []
    advice, ceiling = [], 1.0
    for verdict in sorted(verdicts(view, events), key=lambda each: -round(each.chance, 3)):
        # The order stays the search's: with a gain always still to come, a seat would never knock.
        ceiling = min(ceiling, round(verdict.chance + _still_to_gain(view, verdict), 3))
        advice.append(Advice(verdict.move, ceiling))
    return advice


def _still_to_gain(view: View, verdict: Verdict) -> float:
    """The search plays this seat's later turns greedily, but later hints also mind the opponent's suit.

    That shows with lives and one opponent, and most from behind. The curve is fitted to rounds against Basic.
    """
    assert view.round
    last_turn = view.round.knocker is not None or verdict.move.knock or verdict.move.kind == MoveKind.KNOCK
    if last_turn or not view.rules.lives or sum(not seat.out for seat in view.seats) > 2:
        return 0
    return verdict.chance * (1 - verdict.chance) * max(0, 1 - verdict.chance / 0.8)


def advanced(view: View, events: Sequence[SeenEvent], chance: Random) -> Move:
    return verdicts(view, events)[0].move
