"""The bots' strength and the hints' honesty, against their targets. Run: make strength

A match goes on until its 95% interval is narrow enough, and then the measured rate must meet the target.
The bots were trained and tuned on other seeds.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from benchmarks.calibration import Trial, brier, tenths
from benchmarks.report import Line, command_for
from thirty_one.bots.arena.cores import all_cores
from thirty_one.bots.arena.match import Match, Report, Standing
from thirty_one.bots.arena.rates import Rate

SEED = "strength"
SAME_SUIT = {"scoring": "same_suit"}
CASUAL = "benchmarks.yardstick:casual"


class Game(NamedTuple):
    variant: str
    rules: Mapping[str, Any]

    def match(self, bot: str, others: str, seats: int = 2) -> Match:
        """One `bot`, which comes first in the report, and `others` in the other seats."""
        return Match((bot, *[others] * (seats - 1)), self.variant, self.rules, SEED)


GAMES = {
    "classic": Game("classic", {}),
    "same_suit": Game("classic", SAME_SUIT),
    "scat": Game("scat", {}),
    "schwimmen": Game("schwimmen", {}),
}

# By scoring and threshold, the least share of the points that Advanced must take from a threshold player.
LEAST_POINTS = {
    "classic": {18: 0.541, 22: 0.542, 26: 0.537, 30: 0.606},
    "same_suit": {12: 0.534, 17: 0.531, 22: 0.595, 27: 0.664},
}


def games_won(match: Match, within: float = 0.02) -> tuple[Rate, str]:
    """The first bot's rate, and that in words."""
    report = _until_precise(match, lambda standing: standing.games_won, within)
    won = report.bots[0].games_won
    return won, f"wins {won} of {report.games:,} games"


def points_taken(match: Match) -> tuple[Rate, str]:
    report = _until_precise(match, _points, within=0.005)
    share = _points(report.bots[0])
    return share, f"takes {share} of the points in {report.rounds:,} rounds"


def _points(standing: Standing) -> Rate:
    assert standing.share_of_points
    return standing.share_of_points


def _until_precise(match: Match, rate_in: Callable[[Standing], Rate], within: float) -> Report:
    with closing(match.deals(all_cores())) as deals:
        tallies = list(islice(deals, 20))
        while True:
            tallies += islice(deals, 10)
            report = match.report(tallies)
            rate = rate_in(report.bots[0])
            if rate.high - rate.low <= 2 * within:
                return report


def casual() -> Iterator[Line]:
    for level, low, high in (("basic", 0.4, 0.6), ("advanced", 0, 0.15)):
        won, words = games_won(GAMES["classic"].match(CASUAL, level))
        yield (
            f"against {level}, a casual player {words}; target {low:.0%} to {high:.0%}",
            low <= won.rate < high,
        )


def levels() -> Iterator[Line]:
    """The whole interval must be above an even share. Most gaps are so wide that a small sample shows it."""
    for name, game in GAMES.items():
        for seats in (2, 4):
            for bot, others in (("advanced", "basic"), ("basic", "random")):
                won, words = games_won(game.match(bot, others, seats), within=0.06)
                if won.low <= 1 / seats:
                    won, words = games_won(game.match(bot, others, seats))
                yield (
                    f"{name}, {seats} seats, against {others}, {bot} {words}; target over {1 / seats:.0%}",
                    won.low > 1 / seats,
                )


def thresholds(name: str) -> Iterator[Line]:
    for threshold, target in LEAST_POINTS[name].items():
        share, words = points_taken(GAMES[name].match("advanced", f"benchmarks.yardstick:t{threshold}"))
        yield f"against T = {threshold}, it {words}; target {target:.1%}", share.rate >= target


def hints(name: str) -> Iterator[Line]:
    game = GAMES[name]
    for opponent in ("basic", "advanced"):
        forecasts = Trial(game.variant, game.rules, SEED, opponent).forecasts(20_000, all_cores())
        judged = tenths(forecasts, at_least=1000)
        gap = max(abs(tenth.stated - tenth.happened) for tenth in judged)
        pairs = " ".join(f"{tenth.stated:.0%}/{tenth.happened:.0%}" for tenth in judged)
        trial = f"against {opponent}, {len(forecasts):,} hints"
        yield f"{trial}, stated/happened {pairs}: widest gap {gap * 100:.1f} points; target 5", gap <= 0.05
        score, constant = brier(forecasts)
        yield f"{trial}, Brier score {score:.3f}; a constant guess has {constant:.3f}", score < constant


PARTS: dict[str, Callable[[], Iterator[Line]]] = {
    "casual": casual,
    "levels": levels,
    **{f"thresholds:{name}": partial(thresholds, name) for name in LEAST_POINTS},
    **{f"hints:{name}": partial(hints, name) for name in GAMES},
}

if __name__ == "__main__":
    command_for(PARTS)()
