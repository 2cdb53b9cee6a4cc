"""How quickly the server says no."""

from collections.abc import Iterator
from functools import partial
from time import perf_counter

from benchmarks.report import Line, seconds
from benchmarks.server import Server
from tests.support.client import Player
from tests.support.oversized import CPU_SECONDS_CAP, MEMORY_CAP, cap, oversized, refusal_of
from tests.support.postgres import Postgres
from tests.support.together import together
from tests.support.waiting import eventually


def outages() -> Iterator[Line]:
    for what, break_it, mend_it in (
        ("down", Postgres.crash, Postgres.start),
        ("frozen", Postgres.freeze, Postgres.thaw),
    ):
        with Postgres() as postgres, Server(postgres.url()) as server:
            player = server.create(deal={"seed": "outage"})
            together([player.view] * 20)  # fills the pool
            break_it(postgres)
            slowest = max(max(together([partial(_refusals, player)] * 20)) for _ in range(2))
            mend_it(postgres)
            back = seconds(lambda: eventually(lambda: player.get().status == 200))  # noqa: B023
        yield (
            f"database {what}: the slowest 503 of 160 takes {slowest:.1f} s; target 5. "
            f"The server is back {back:.1f} s after it",
            slowest <= 5,
        )


def _refusals(player: Player) -> float:
    """The longest that a move, a creation, a long poll and a readiness probe wait for their 503."""
    server, began = player.client, perf_counter()
    answers = together(
        [
            partial(player.move, "draw_stock", version=3),
            partial(server.post, "/v1/games"),
            partial(player.get, "/events?after=3&wait=30"),
            partial(server.get, "/readyz"),
        ]
    )
    assert all(answer.status == 503 for answer in answers)
    return perf_counter() - began


def limits() -> Iterator[Line]:
    with Postgres() as postgres, Server(postgres.url()) as server:
        cap(server)
        taken = {}
        for limit, (request, code) in oversized().items():
            began = perf_counter()
            assert refusal_of(server, request) == code
            taken[limit] = perf_counter() - began
    slowest = max(taken, key=taken.__getitem__)
    yield (
        f"under {MEMORY_CAP >> 20} MB and {CPU_SECONDS_CAP} s of CPU, the slowest of {len(taken)} refusals "
        f"({slowest}) takes {taken[slowest]:.2f} s; target 1",
        taken[slowest] <= 1,
    )
