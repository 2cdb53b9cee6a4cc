"""What one client can do to a worker within the default limits. Each load runs until its block ends."""

import selectors
import socket
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from random import Random
from threading import Event

from benchmarks.server import Server
from tests.support.client import Player, play, play_out
from tests.support.history import endless, store
from tests.support.postgres import sql

SPECTATORS = 1877


@contextmanager
def repeating(*jobs: Callable[[], object], pause: float = 0) -> Iterator[None]:
    """Repeats each job in a thread of its own."""
    stop = Event()

    def repeat(job: Callable[[], object]) -> None:
        while not stop.wait(pause):
            job()

    with ThreadPoolExecutor(len(jobs)) as threads:
        running = [threads.submit(repeat, job) for job in jobs]
        try:
            yield
        finally:
            stop.set()
    for each in running:
        each.result()


def open_stream(player: Player, address: str, query: str = "") -> socket.socket | None:
    """As a spectator from that address. None if it is refused."""
    stream = socket.create_connection(("127.0.0.1", player.client.port), timeout=60)
    headers = f"Host: bench\r\nX-Forwarded-For: {address}\r\n"
    stream.sendall(f"GET /v1/games/{player.id}/stream{query} HTTP/1.1\r\n{headers}\r\n".encode())
    if stream.recv(12) == b"HTTP/1.1 200":
        return stream
    stream.close()
    return None


@contextmanager
def reviews_and_replays(server: Server) -> Iterator[None]:
    """Twenty review pages of a 16-seat game at a time, and four streams that replay 33,000 events."""
    student = server.create(opponents=["random"] * 15, rules={"points_to_win": 12}, deal={"seed": "review"})
    play_out([student])
    table = endless(33_000)
    long, _ = store(str(server.database_url), table, server)

    def replay() -> None:
        if stream := open_stream(long, "192.0.2.200"):
            with closing(stream):
                tail = b""
                while b"id: %d\n" % table.game.version not in tail:
                    chunk = stream.recv(2**20)
                    assert chunk, "a replay was dropped"
                    tail = tail[-20:] + chunk
        else:  # the flood has taken the places that are left
            Event().wait(0.1)

    with repeating(*[lambda: student.get("/review?limit=100").ok] * 20, *[replay] * 4):
        yield


@contextmanager
def deserted_games(server: Server) -> Iterator[None]:
    """Fifty-five games of fifteen Advanced bots, whose person has walked away from a one-second clock."""
    settings = {"variant": "scat", "opponents": ["advanced"] * 15, "rules": {"lives": 9}, "turn_seconds": 1}
    ids = [server.create(**settings).id for _ in range(55)]
    yield
    query = "SELECT count(*) FROM games WHERE id = ANY (%s::uuid[]) AND version > 3 AND ended_at IS NULL"
    assert sql(str(server.database_url), query, ids) == [(55,)]


@contextmanager
def crowd_of_spectators(server: Server) -> Iterator[None]:
    """One game with a move every second, whose streams must all stay open."""
    players = server.table(rules={"points_to_win": 99})
    moves = play(players, Random(0))
    with selectors.DefaultSelector() as selector:
        for number in range(SPECTATORS):
            stream = open_stream(players[0], f"192.0.2.{number % 4}")
            assert stream, "a spectator was refused"
            selector.register(stream, selectors.EVENT_READ, stream)

        def read() -> None:
            for key, _ in selector.select(0.1):
                chunk = key.data.recv(65536)
                assert chunk and not chunk.endswith(b"\r\n0\r\n\r\n"), "a spectator's stream was dropped"

        with repeating(read, pause=0.01), repeating(lambda: next(moves), pause=1):
            yield
        for key in selector.get_map().values():
            key.data.close()


@contextmanager
def flood_of_streams(server: Server) -> Iterator[None]:
    """One address with no token asks for all 2,500 places."""
    quiet = server.create()
    streams = [open_stream(quiet, "198.51.100.1") for _ in range(2500)]
    yield
    for stream in filter(None, streams):
        stream.close()
