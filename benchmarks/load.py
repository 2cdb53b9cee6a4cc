"""Whole games between people, sent as fast as they are answered.

The moves are worked out beforehand from seeded deals, so that the client takes little of the machine.
"""

import re
import selectors
import socket
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import cycle
from time import perf_counter

import msgspec

from benchmarks.report import percentile
from tests.support.client import Client
from tests.support.table import Table
from thirty_one.bots.basic import basic
from thirty_one.bots.seat import ask
from thirty_one.engine.events import Deal
from thirty_one.engine.setup import Setup
from thirty_one.engine.words import Player

Requests = Iterator[bytes]
SCRIPTS = 20
REQUEST = (
    b"POST /v1/games/%b/moves HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer %b\r\n"
    b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%b"
)
_LENGTH = re.compile(rb"Content-Length: (\d+)")


@cache
def script(seed: str) -> list[tuple[int, int, bytes]]:
    """Each move of a classic game to 31 points, with its seat and version. Both play as Basic would."""
    table, moves = Table(Setup(opponents=(Player.HUMAN,), deal=Deal(seed))).fill(), []
    while not table.game.over:
        move = ask(basic, table.game, [])
        moves.append((table.game.in_play.turn, table.game.version, msgspec.json.encode(move)))
        table.move(move)
    return moves


def deal_games(server: Client, clients: int, moves_each: int) -> list[Requests]:
    """Creates enough games, and returns each client's requests: one game after another."""
    seeds = cycle(map(str, range(SCRIPTS)))
    queues: list[list[bytes]] = [[] for _ in range(clients)]
    for queue in queues:
        while len(queue) < moves_each:
            seed = next(seeds)
            players = server.table(deal={"seed": seed})
            game_id, tokens = players[0].id.encode(), [str(each.token).encode() for each in players]
            queue += [REQUEST % (game_id, tokens[seat], len(move), move) for seat, _, move in script(seed)]
    return [iter(queue) for queue in queues]


@dataclass
class Load:
    """What one server did, over all the spells that it was driven for."""

    server: Client
    clients: list[Requests]
    waits: list[float] = field(default_factory=list)
    seconds: float = 0
    errors: int = 0

    @property
    def rate(self) -> float:
        return len(self.waits) / self.seconds

    def ms(self, percent: int) -> float:
        return 1000 * percentile(self.waits, percent)

    def warm_up(self, moves: int) -> None:
        Load(self.server, self.clients).drive(moves)

    def drive(self, moves: int) -> None:
        """Each client has one request under way at all times, on a connection of its own."""
        with selectors.DefaultSelector() as selector:
            lines = [Connection(self.server.port, requests) for requests in self.clients]
            began = perf_counter()
            for line in lines:
                selector.register(line.socket, selectors.EVENT_READ, line)
                line.send()
            moves -= len(lines)
            while selector.get_map():
                ready = selector.select(30)
                assert ready, "the server has stopped answering"
                for line in (key.data for key, _ in ready):
                    if status := line.receive():
                        self.waits.append(perf_counter() - line.sent_at)
                        self.errors += status != b"200"
                        if (moves := moves - 1) >= 0:
                            line.send()
                        else:
                            selector.unregister(line.socket)
                            line.socket.close()
            self.seconds += perf_counter() - began


class Connection:
    def __init__(self, port: int, requests: Requests) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port))
        self._requests = requests

    def send(self) -> None:
        self._got, self.sent_at = b"", perf_counter()
        self.socket.sendall(next(self._requests))

    def receive(self) -> bytes | None:
        """The status, once the whole answer is in."""
        chunk = self.socket.recv(65536)
        assert chunk, "the server closed a connection"
        self._got += chunk
        head, gap, body = self._got.partition(b"\r\n\r\n")
        length = _LENGTH.search(head)
        return head[9:12] if gap and length and len(body) >= int(length[1]) else None


def interleave(loads: list[Load], spells: int, moves: int) -> None:
    """By turns, so that whatever else the machine does falls on all alike."""
    for load in loads:
        load.warm_up(moves)
    for spell in range(spells):
        for load in loads[:: 1 if spell % 2 else -1]:
            load.drive(moves)
