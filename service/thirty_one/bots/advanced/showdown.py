"""How many rounds at once turn out for this seat."""

import numpy as np

from thirty_one.bots.advanced.hands import Array
from thirty_one.bots.advanced.position import Position


def outcomes(position: Position, levels: Array, knocker: Array) -> Array:
    """Two layers: 1 for a good round, and what the round is worth towards winning the game.

    `levels` has a layer for each seat. Where nobody knocked, `knocker` is the number of seats.
    """
    seat = np.arange(position.seats, dtype=np.int8)[:, None, None]
    if not position.rules.lives:
        good = _takes_the_point(position, levels, seat, knocker)
        return np.array([good, good], np.float32)
    lost = _lives_lost(position, levels, seat == knocker)
    others = lost[1:].sum(axis=0, dtype=np.int8) / np.float32(position.seats - 1)
    return np.array([lost[0] == 0, (others - lost[0]) / 2], np.float32)


def _takes_the_point(position: Position, levels: Array, seat: Array, knocker: Array) -> Array:
    # The knocker wins ties, except that the first 31 of the last lap beats everything.
    precedence = (seat > knocker) * np.int8(2) + ((seat == 0) & (knocker > 0))
    claims = 2 * levels + (seat == knocker) + (levels >= position.endings.knocks) * precedence
    good: Array = claims[0] >= claims[1:].max(axis=0)
    return good


def _lives_lost(position: Position, levels: Array, knocked: Array) -> Array:
    endings, best = position.endings, levels.max(axis=0)
    lowest = (levels == levels.min(axis=0)) & (levels < endings.ends)
    alone = lowest.sum(axis=0, dtype=np.int8) == 1
    for_knocker = alone * np.int8(position.rules.knocker_penalty or 1)
    if not getattr(position.variant, "spares_a_tied_knocker", False):
        for_knocker += ~alone
    lost = lowest * (1 + knocked * (for_knocker - 1))
    lost += ((levels < best) - lost) * (best >= endings.sweeps)
    left = position.lives_to_lose[:, None, None]
    capped: Array = np.minimum(lost, left) * (lost < left).any(axis=0)  # never everyone out at once
    return capped
