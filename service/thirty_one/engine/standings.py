"""The order in which the seats finished a game."""

import math

from thirty_one.engine.state import Game, Seat
from thirty_one.engine.value import Value
from thirty_one.engine.words import Player


class Standing(Value, frozen=True):
    seat: int
    place: int
    forfeited: bool
    rating_change: int | None = None


def standings(game: Game) -> tuple[Standing, ...]:
    """Best first, without closed seats. Equals share a place: 1, 2, 2, 4."""
    results = {
        number: _result(seat) for number, seat in enumerate(game.seats) if seat.player != Player.CLOSED
    }
    rating_changes = {each.seat: each.rating_change for each in game.accounts}
    ranked = [
        Standing(
            number,
            1 + sum(other > result for other in results.values()),
            game.seats[number].forfeited,
            rating_changes.get(number),
        )
        for number, result in results.items()
    ]
    return tuple(sorted(ranked, key=lambda each: each.place))


def _result(seat: Seat) -> tuple[bool, float]:
    """Higher is better. Whoever forfeited is below the rest, whatever the bot in their seat then did."""
    if seat.forfeited:
        return False, seat.left_at or 0
    return True, (seat.out_after_round or math.inf) if seat.points is None else seat.points
