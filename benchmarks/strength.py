"""The bots' strength and the hints' honesty, against their targets. Run: make strength

A rate meets its target by the lower end of its 95% interval. The bots were tuned on other seeds.
"""

from collections.abc import Iterator, Mapping
from math import hypot
from statistics import fmean
from typing import Any

from benchmarks.calibration import Trial, brier, tenths
from benchmarks.report import Line, command_for
from thirty_one.bots.arena.cores import all_cores
from thirty_one.bots.arena.match import Match
from thirty_one.bots.arena.rates import Rate

SEED = "strength"
SAME_SUIT = {"scoring": "same_suit"}

# Variant, house rules, and how many games Advanced plays at 2 and at 4 seats.
# Luck decides most of a classic round with any_suit, so an edge takes longer to show there.
TABLES: tuple[tuple[str, Mapping[str, Any], tuple[int, int]], ...] = (
    ("classic", {}, (400, 800)),
    ("classic", SAME_SUIT, (60, 40)),
    ("scat", {}, (200, 200)),
    ("schwimmen", {}, (200, 200)),
)


def points_from(threshold: int, rules: Mapping[str, Any], rounds: int) -> Rate:
    match = Match(("advanced", f"benchmarks.yardstick:t{threshold}"), rules=rules, seed=f"{SEED}:{threshold}")
    share = match.run(rounds, "rounds", all_cores()).bots[0].share_of_points
    assert share
    return share


def wins_among(bot: str, others: str, seats: int, variant: str, rules: Mapping[str, Any], games: int) -> Rate:
    match = Match((bot, *[others] * (seats - 1)), variant, rules, SEED)
    return match.run(games, "games", all_cores()).bots[0].games_won


def yardstick() -> Iterator[Line]:
    for threshold in (18, 22, 26, 30):
        share = points_from(threshold, {}, 4000)
        yield f"any_suit, points from T = {threshold}: {share}; target 54%", share.low >= 0.54
    shares = []
    for threshold in (12, 17, 22, 27):
        shares.append(share := points_from(threshold, SAME_SUIT, 3000))
        yield f"same_suit, points from T = {threshold}: {share}; target over 50%", share.low > 0.5
    # The four matches have their own deals, so their errors are independent.
    mean, error = fmean(each.rate for each in shares), hypot(*(each.rate - each.low for each in shares)) / 4
    yield f"same_suit, on average: {Rate(mean, mean - error, mean + error)}; target 54%", mean - error >= 0.54


def levels() -> Iterator[Line]:
    for variant, rules, sizes in TABLES:
        for seats, size in zip((2, 4), sizes, strict=True):
            for bot, others, games in (("advanced", "basic", size), ("basic", "random", 200)):
                won = wins_among(bot, others, seats, variant, rules, games)
                table = f"{_name(variant, rules)}, {seats} seats, {games} games"
                yield (
                    f"{table}, {bot} among {others}: {won}; target over {1 / seats:.0%}",
                    won.low > 1 / seats,
                )


def hints() -> Iterator[Line]:
    for variant, rules, _ in TABLES:
        forecasts = Trial(variant, rules, SEED).forecasts(20_000, all_cores())
        judged = tenths(forecasts, at_least=500)
        gap = max(abs(tenth.stated - tenth.happened) for tenth in judged)
        pairs = " ".join(f"{tenth.stated:.0%}/{tenth.happened:.0%}" for tenth in judged)
        name = f"{_name(variant, rules)}, {len(forecasts):,} hints"
        yield f"{name}, stated/happened {pairs}: widest gap {gap * 100:.1f} points; target 7", gap <= 0.07
        score, constant = brier(forecasts)
        yield f"{name}, Brier score {score:.3f}; a constant guess has {constant:.3f}", score < constant


def _name(variant: str, rules: Mapping[str, Any]) -> str:
    return " ".join([variant, *map(str, rules.values())])


if __name__ == "__main__":
    command_for({"yardstick": yardstick, "levels": levels, "hints": hints})()
