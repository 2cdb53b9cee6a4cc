"""What another game's players notice while one worker is under each heavy load."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import datetime
from random import Random

from benchmarks import heavy_loads
from benchmarks.live import allow_many_sockets
from benchmarks.moves import DURABLE
from benchmarks.report import Line, percentile
from benchmarks.server import Server
from tests.support.client import Answer
from tests.support.postgres import Postgres

SECONDS = 15
_LOADS = {
    "no load": [],
    "reviews and replays": [heavy_loads.reviews_and_replays],
    "deserted games": [heavy_loads.deserted_games],
    "a crowd of spectators": [heavy_loads.crowd_of_spectators],
    "a flood of streams": [heavy_loads.flood_of_streams],
    "all at once": [
        heavy_loads.crowd_of_spectators,
        heavy_loads.reviews_and_replays,
        heavy_loads.flood_of_streams,
        heavy_loads.deserted_games,
    ],
}


def fairness() -> Iterator[Line]:
    allow_many_sockets()
    unloaded = None
    for name, loads in _LOADS.items():
        with ExitStack() as stack:
            postgres = stack.enter_context(Postgres(*DURABLE))
            server = stack.enter_context(Server(postgres.url(), trusted_proxies="127.0.0.1"))
            others = _OtherGames(server)
            for load in loads:
                stack.enter_context(load(server))
            with heavy_loads.repeating(others.wake, others.clock, others.turn, pause=0.1):
                time.sleep(SECONDS)
        turn, late = percentile(others.turns, 95), max(others.lags)
        unloaded = unloaded or turn
        yield (
            f"{name}: {others.refused} of {others.requests} requests refused; "
            f"clock at most {late:.2f} s late; p95 of {len(others.turns)} turns against Advanced "
            f"{turn:.2f} s, {turn / unloaded:.1f} times that with no load; targets 0, 1 and 0.5",
            not others.refused and late <= 1 and turn <= 0.5,
        )


def watched() -> Iterator[Line]:
    allow_many_sockets()
    with (
        Postgres("log_statement=all") as postgres,
        Server(postgres.url()) as one,
        Server(postgres.url()) as other,
    ):
        for where, server in (("the mover's server", one), ("another server", other)):
            counts = []
            for spectators in (2, 1000):
                north, _ = one.table(deal={"seed": "watched"})
                north.view()
                streams = [north.spectator.through(server).stream("?after=4") for _ in range(spectators)]
                assert all(stream.next() for stream in streams)
                before = postgres.queries_about(north.id)
                assert north.move("draw_stock").ok and all(stream.next()["events"] for stream in streams)
                counts.append(postgres.queries_about(north.id) - before)
                for stream in streams:
                    stream.close()
            figures = f"{counts[0]} with 2 spectators on {where}, and {counts[1]} with 1,000"
            yield f"queries for a move: {figures}; target no more", 0 < counts[1] <= counts[0]


class _OtherGames:
    def __init__(self, server: Server) -> None:
        self._server, self._chance = server, Random(0)
        self._player = server.create(
            opponents=["advanced"], rules={"points_to_win": 99}, deal={"seed": "turn"}
        )
        self._game = self._player.view()
        self.requests = self.refused = 0
        self.turns: list[float] = []
        self.lags: list[float] = []
        self.turn()  # the bot's first decision builds its tables
        self.turns.clear()

    def wake(self) -> None:
        north, south = self._server.table(deal={"seed": "wake"})
        with ThreadPoolExecutor(1) as threads:
            poll = threads.submit(south.get, "/events?after=4&wait=10")
            time.sleep(0.1)
            self._count(north.move("draw_stock"))
        assert not self._count(poll.result()) or poll.result().ok["events"]

    def clock(self) -> None:
        player = self._server.create(turn_seconds=1, deal={"seed": "clock"})
        game = player.first["game"]
        if self._count(answer := player.get(f"/events?after={game['version']}&wait=30")):
            fired, due = answer.ok["events"][0]["at"], game["round"]["deadline"]
            self.lags.append((datetime.fromisoformat(fired) - datetime.fromisoformat(due)).total_seconds())
        self._count(player.post("/leave"))

    def turn(self) -> None:
        """From the move that ends the person's turn until it is their turn again."""
        if self._game["round"]["phase"] == "draw":
            self._play(self._player.move("draw_stock"))
        began = time.perf_counter()
        self._play(self._player.post("/moves", self._chance.choice(self._game["legal_moves"])))
        while not self._game["legal_moves"]:
            self._play(self._player.get(f"/events?after={self._game['version']}&wait=30"))
        self.turns.append(time.perf_counter() - began)

    def _play(self, answer: Answer) -> None:
        self._game = answer.ok["game"] if self._count(answer) else self._player.view()

    def _count(self, answer: Answer) -> bool:
        self.requests += 1
        self.refused += answer.status >= 400
        return answer.status < 400
