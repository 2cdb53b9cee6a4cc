"""How long Advanced takes over a decision, among Basics. Run: python -m benchmarks.decisions"""

import sys
from collections.abc import Mapping, Sequence
from itertools import count
from random import Random
from statistics import quantiles
from time import perf_counter
from typing import Any

from thirty_one.bots import Move, SeenEvent, View
from thirty_one.bots.advanced import advanced
from thirty_one.bots.arena.table import play
from thirty_one.bots.basic import basic
from thirty_one.game.variants import VARIANTS

DECISIONS = 500
TABLES = (
    ("classic", "any_suit"),
    ("classic", "same_suit"),
    ("scat", "same_suit"),
    ("schwimmen", "same_suit"),
)
LIMITS = {2: (20, 50), 8: (100, 100), 16: (100, 100)}  # by seats: ms at the median and the 99th percentile


def times(variant: str, rules: Mapping[str, Any], seats: int) -> list[float]:
    """In ms, over whole games, so that its memory fills. The first decision builds the tables."""
    taken: list[float] = []

    def timed(view: View, events: Sequence[SeenEvent], chance: Random) -> Move:
        start = perf_counter()
        move = advanced(view, events, chance)
        taken.append((perf_counter() - start) * 1000)
        return move

    games = count()
    while True:
        number = next(games)
        seated = [("bot", timed if seat == number % seats else basic) for seat in range(seats)]
        for game in play(variant, rules, seated, f"decisions:{number}"):
            if len(taken) >= DECISIONS:
                return taken
            if len(game.seats_in) <= seats // 2:
                break  # it is no longer a table of this size


def main() -> None:
    print(f"{'Advanced, ms a decision':24}{'seats':>6}{'median':>8}{'p99':>8}{'slowest':>9}")
    missed = False
    for variant, scoring in TABLES:
        for seats, (median_limit, p99_limit) in LIMITS.items():
            if seats <= VARIANTS[variant].max_seats:
                taken = times(variant, {"scoring": scoring}, seats)
                cuts = quantiles(taken, n=100)
                over = cuts[49] > median_limit or cuts[98] > p99_limit
                figures = f"{seats:6}{cuts[49]:8.1f}{cuts[98]:8.1f}{max(taken):9.1f}"
                print(f"{variant + ' ' + scoring:24}{figures}{'  MISSED' * over}", flush=True)
                missed |= over
    if missed:
        sys.exit("Advanced took too long.")


if __name__ == "__main__":
    main()
