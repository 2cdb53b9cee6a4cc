"""Games as real clients play them: both players on streams, and each moving only once told."""

import re
import selectors
import socket
from collections.abc import Iterator
from functools import partial
from time import perf_counter

from benchmarks.load import REQUEST, SCRIPTS, Connection, script
from benchmarks.moves import CLIENTS, DURABLE
from benchmarks.report import Line
from benchmarks.server import Server
from tests.support.postgres import Postgres

_WARM_UP, _MOVES = 400, 12_000
_STREAM = b"GET /v1/games/%b/stream HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer %b\r\n\r\n"
_MESSAGE_ID = re.compile(rb"\nid: (\d+)\n")


def live() -> Iterator[Line]:
    for workers in (1, 2):
        with Postgres(*DURABLE) as postgres, Server(postgres.url(), workers=workers) as server:
            load = _LiveLoad(server)
            load.drive(_WARM_UP)
            rate = _MOVES / load.drive(_MOVES)
        yield f"{workers} worker{'s' * (workers > 1)}: {rate:.0f} moves per second", None


class _LiveLoad:
    def __init__(self, server: Server) -> None:
        self.server, self.selector = server, selectors.DefaultSelector()
        self.to_send = self.answered = self.games = 0
        self._tables = [_LiveTable(self) for _ in range(CLIENTS)]

    def drive(self, moves: int) -> float:
        """Returns the seconds that so many moves take."""
        self.to_send, self.answered, began = moves, 0, perf_counter()
        for table in self._tables:
            table.move_if_told()
        while self.answered < moves:
            ready = self.selector.select(30)
            assert ready, "the server has stopped answering"
            for key, _ in ready:
                if key.fileobj.fileno() >= 0:  # type: ignore[union-attr]  # its game may just have ended
                    key.data()
        return perf_counter() - began


class _LiveTable:
    """Two players, each with a stream and a connection for moves. They play one game after another."""

    def __init__(self, load: _LiveLoad) -> None:
        self._load = load
        self._under_way = False
        self._told = [0, 0]  # the latest version on each seat's stream
        self._deal()

    def move_if_told(self) -> None:
        seat, version, _ = self._script[self._played]
        if self._load.to_send and not self._under_way and self._told[seat] >= version:
            self._load.to_send -= 1
            self._under_way = True
            self._movers[seat].send()

    def _deal(self) -> None:
        server, seed = self._load.server, str(self._load.games % SCRIPTS)
        self._load.games += 1
        self._script, self._played, self._under_way = script(seed), 0, False
        self._told, self._unparsed = [0, 0], [b"", b""]
        self._movers: list[Connection] = []
        self._streams: list[socket.socket] = []
        for seat, player in enumerate(server.table(deal={"seed": seed})):
            ids = player.id.encode(), str(player.token).encode()
            moves = [REQUEST % (*ids, len(move), move) for mover, _, move in self._script if mover == seat]
            self._movers.append(Connection(server.port, iter(moves)))
            self._streams.append(socket.create_connection(("127.0.0.1", server.port)))
            self._streams[seat].sendall(_STREAM % ids)
            register = self._load.selector.register
            register(self._movers[seat].socket, selectors.EVENT_READ, partial(self._on_answer, seat))
            register(self._streams[seat], selectors.EVENT_READ, partial(self._on_message, seat))

    def _on_message(self, seat: int) -> None:
        chunk = self._streams[seat].recv(65536)
        assert chunk, "the server closed a stream"
        whole, end, self._unparsed[seat] = (self._unparsed[seat] + chunk).rpartition(b"\n\n")
        if versions := _MESSAGE_ID.findall(whole + end):
            self._told[seat] = int(versions[-1])
            self.move_if_told()

    def _on_answer(self, seat: int) -> None:
        if status := self._movers[seat].receive():
            assert status == b"200"
            self._load.answered += 1
            self._played, self._under_way = self._played + 1, False
            if self._played == len(self._script):
                for each in (*self._streams, *(mover.socket for mover in self._movers)):
                    self._load.selector.unregister(each)
                    each.close()
                self._deal()
            self.move_if_told()
