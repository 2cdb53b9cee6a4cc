"""Values every legal move: a first look at all of them, then a longer one at those too close to call."""

from collections.abc import Sequence

import numpy as np

from thirty_one.bots.advanced.guesses import Dice, Guesses
from thirty_one.bots.advanced.hands import Array
from thirty_one.bots.advanced.options import Option, Plan, plans_for
from thirty_one.bots.advanced.position import Position
from thirty_one.bots.advanced.rollout import roll_out
from thirty_one.engine.moves import Move
from thirty_one.engine.seen import SeenEvent
from thirty_one.engine.value import Value
from thirty_one.engine.view import View

FIRST_GUESSES = 400
MORE_GUESSES = 1600
_FINALISTS = 3
_DOUBT = 2.2  # standard errors within which a plan may still be the best


class Verdict(Value, frozen=True):
    move: Move
    chance: float  # of a good round
    worth: float  # towards winning the game, which also counts how many lives go, and whose


def verdicts(view: View, events: Sequence[SeenEvent]) -> list[Verdict]:
    """One for each legal move, from the most worth to the least."""
    position = Position(view, events)
    dice = Dice(position)
    plans = plans_for(position, view.legal_moves)
    plans.sort(key=lambda plan: _instinct(position, plan), reverse=True)
    first = roll_out(position, Guesses(position, dice, FIRST_GUESSES), plans)
    chance, worth = first.mean(axis=2, dtype=float).T
    close = _too_close_to_call(plans, first[:, 1])
    if len({plans[place].move for place in close}) > 1:
        count = MORE_GUESSES * 4 // max(position.seats, 4)
        more = roll_out(position, Guesses(position, dice, count), [plans[place] for place in close])
        closer = np.concatenate([first[close], more], axis=2).mean(axis=2, dtype=float)
        # The other plans were tried on the same guesses, so their gap to the leader is kept as measured.
        chance = np.minimum(chance * (closer[0, 0] / chance[close[0]] if chance[close[0]] else 1), 1)
        worth += closer[0, 1] - worth[close[0]]
        chance[close], worth[close] = closer.T
    best: dict[Move, Verdict] = {}
    for place in np.argsort(-worth.round(6), kind="stable"):
        best.setdefault(
            plans[place].move, Verdict(plans[place].move, float(chance[place]), float(worth[place]))
        )
    return list(best.values())


def _instinct(position: Position, plan: Plan) -> tuple[float, bool]:
    """Settles plans that turn out alike, as in a round won or lost already: the better hand, then a knock."""
    hands = position.hands
    hand = hands.number(plan.option.hand)
    if plan.option.blind:
        return (hands.beats_stock[hand] if position.variant.turns.has_upcard else hands.count / 2), False
    return hands.nicer[hand], bool(plan.knock)


def _too_close_to_call(plans: Sequence[Plan], worth: Array) -> list[int]:
    """The places of the leading plan and its rivals."""
    order = np.argsort(-worth.mean(axis=1), kind="stable")
    behind = worth[order[0]] - worth
    in_doubt = behind.mean(axis=1) < _DOUBT * behind.std(axis=1) / np.sqrt(worth.shape[1])
    close = [int(order[0]), *(int(place) for place in order if in_doubt[place])]
    options: list[Option] = list(dict.fromkeys(plans[place].option for place in close))[:_FINALISTS]
    return [place for place in close if plans[place].option in options]
