"""How long Advanced takes over a decision, among Basics."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random
from statistics import fmean
from time import process_time
from typing import Any

from benchmarks.report import Line, percentile, seconds
from benchmarks.server import Server
from tests.support.client import play_out
from tests.support.postgres import Postgres
from thirty_one.bots import Move, SeenEvent, View
from thirty_one.bots.advanced import advanced
from thirty_one.bots.arena.table import play
from thirty_one.bots.basic import basic
from thirty_one.engine.variants import VARIANTS

DECISIONS = 300
TABLES = (
    ("classic", "any_suit"),
    ("classic", "same_suit"),
    ("scat", "same_suit"),
    ("schwimmen", "same_suit"),
)


def times(variant: str, rules: Mapping[str, Any], seats: int) -> list[float]:
    """Each decision, in ms of CPU time.

    Whole games are played, so that its memory fills. The first decision builds tables, and is left out.
    """
    taken: list[float] = []

    def timed(view: View, events: Sequence[SeenEvent], chance: Random) -> Move:
        start = process_time()
        move = advanced(view, events, chance)
        taken.append((process_time() - start) * 1000)
        return move

    games = count()
    while True:
        number = next(games)
        seated = [("bot", timed if seat == number % seats else basic) for seat in range(seats)]
        for game in play(variant, rules, seated, f"decisions:{number}"):
            if len(taken) > DECISIONS:
                return taken[1:]
            if len(game.seats_in) <= seats // 2:
                break  # it is no longer a table of this size


def decisions() -> Iterator[Line]:
    for variant, scoring in TABLES:
        for seats in (2, 8, VARIANTS[variant].max_seats):
            taken = times(variant, {"scoring": scoring}, seats)
            figures = f"mean {fmean(taken):.2f} ms, p99 {percentile(taken, 99):.2f} ms"
            yield f"{variant} {scoring}, {seats} seats: {figures}", None
    yield from _others_meanwhile()


def _others_meanwhile() -> Iterator[Line]:
    with Postgres() as postgres, Server(postgres.url()) as server, ThreadPoolExecutor() as threads:
        other, student = server.create(), server.create(opponents=["random"] * 3, deal={"seed": "review"})
        play_out([student])

        def think() -> None:
            play_out([server.create(opponents=["advanced"] * 15, deal={"seed": "think"})], moves=30)

        def review() -> None:
            for _ in range(5):
                assert student.get("/review?limit=100").ok

        for what, work in (("15 Advanced bots think", think), ("reviews run", review)):
            busy, waits = threads.submit(work), []
            while not busy.done():
                waits.append(1000 * seconds(other.view))
            busy.result()
            figures = f"median {percentile(waits, 50):.0f} ms, p99 {percentile(waits, 99):.0f} ms"
            yield f"while {what}, the same worker answers {len(waits)} views: {figures}", None
