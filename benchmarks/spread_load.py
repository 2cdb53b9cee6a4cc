"""Whole games between people, as in `load`, with the players spread over two servers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice

from benchmarks.load import REQUEST, SCRIPTS, Connection, script
from benchmarks.moves import CLIENTS
from benchmarks.report import seconds
from tests.support.accounts import guest, table_of
from tests.support.client import Client, Player
from tests.support.together import together

Seating = Callable[[Client, str], list[Player]]  # starts a game with this seed


def with_seat_tokens(server: Client, seed: str) -> list[Player]:
    return server.table(deal={"seed": seed})


def with_accounts(server: Client, seed: str) -> list[Player]:
    return table_of(guest(server), guest(server), deal={"seed": seed})


class SpreadLoad:
    """Each server gets half of the moves. If `apart`, a game's two players are on different ones."""

    def __init__(self, servers: Sequence[Client], seating: Seating, moves: int, apart: bool = False) -> None:
        self._ports = [server.port for server in servers]
        self._clients: list[Iterator[tuple[int, bytes]]] = []  # requests, each with its server's number
        seeds = cycle(map(str, range(SCRIPTS)))
        for client in range(CLIENTS):
            queue: list[tuple[int, bytes]] = []
            while len(queue) < moves // CLIENTS:
                players = seating(servers[client % 2], seed := next(seeds))
                for seat, _, move in script(seed):
                    ids = players[seat].id.encode(), str(players[seat].token).encode()
                    queue.append(((client + seat * apart) % 2, REQUEST % (*ids, len(move), move)))
            self._clients.append(iter(queue))

    def drive(self, moves: int) -> float:
        """Returns the seconds that so many moves take."""
        shares = [list(islice(requests, moves // CLIENTS)) for requests in self._clients]
        assert sum(map(len, shares)) == moves
        return seconds(lambda: together([partial(self._send, share) for share in shares]))

    def _send(self, requests: list[tuple[int, bytes]]) -> None:
        unsent = (request for _, request in requests)
        lines = [Connection(port, unsent) for port in self._ports]
        with ExitStack() as stack:
            for line in lines:
                stack.enter_context(line.socket).settimeout(30)
            for server, _ in requests:
                lines[server].send()
                while (status := lines[server].receive()) is None:
                    pass
                assert status == b"200"
