"""Prometheus metrics of games."""

from prometheus_client import Counter, Histogram

_MOVES = Counter("thirty_one_moves", "Moves committed", ["by"])
MOVES_BY_PEOPLE = _MOVES.labels("person")
MOVES_BY_BOTS = _MOVES.labels("bot")
MOVES_BY_THE_CLOCK = _MOVES.labels("clock")
CONFLICTS = Counter("thirty_one_clashes", "Writes that another write to the same game got ahead of")
CLOCK_LAG = Histogram(
    "thirty_one_clock_lag_seconds",
    "From a turn's deadline to the clock's move",
    buckets=(0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60),
)
