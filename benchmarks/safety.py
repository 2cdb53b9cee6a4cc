"""What blocks cost the lobby and quick match, and what an export costs its worker."""

import threading
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from random import Random

from benchmarks.growth import by_turns, copies, played_until
from benchmarks.live import two_servers
from benchmarks.matches import queue, searching
from benchmarks.moves import DURABLE, megabytes
from benchmarks.population import guests, seat_accounts
from benchmarks.report import Line, seconds
from benchmarks.server import Server
from tests.support.history import table_from
from tests.support.postgres import Postgres, sql
from tests.support.waiting import eventually

ACCOUNTS, BLOCKS, GAMES = 2000, 100, 2000
_ROUNDS = 8


def blocks() -> Iterator[Line]:
    """Two pairs of servers, of which only the second has blocks, take turns."""
    with two_servers() as (plain, _), two_servers() as (blocked, _):
        pages: list[Callable[[], float]] = []
        for server in (plain, blocked):
            url, accounts = str(server.database_url), guests(server, ACCOUNTS)
            ids = [each.id for each in accounts]
            tables = copies(server, table_from(timedelta(0), opponents=("human",), listed=True), 500)
            sql(url, "UPDATE games SET in_lobby = true")
            seat_accounts(server, [players[0].id for players in tables], ids[1:501], 0)
            if server is blocked:
                _block_at_random(url, ids)
            sql(url, "VACUUM ANALYZE")
            assert len(accounts[0].get("/v1/games").ok["games"]) == 20
            pages.append(partial(seconds, partial(accounts[0].get, "/v1/games")))
        yield by_turns(
            f"a page of the lobby, with no blocks and with {BLOCKS} by each of {ACCOUNTS:,} accounts", pages
        )
        times = [
            [_match_all(str(server.database_url)) for server in (plain, blocked)] for _ in range(_ROUNDS)
        ]
    without, with_blocks = map(sum, zip(*times, strict=True))
    ratio = with_blocks / without
    yield (
        f"matching them: {without / _ROUNDS:.1f} s, and with blocks {ratio:.2f} times as long; target 1.2",
        ratio <= 1.2,
    )


def _block_at_random(url: str, ids: list[str]) -> None:
    chance = Random(0)
    pairs = [
        (one, other)
        for at, one in enumerate(ids)
        for other in chance.sample(ids[:at] + ids[at + 1 :], BLOCKS)
    ]
    sql(
        url,
        "INSERT INTO blocks SELECT * FROM unnest(%s::uuid[], %s::uuid[])",
        *map(list, zip(*pairs, strict=True)),
    )


def _match_all(url: str) -> float:
    """From the first game until only a hundredth is left: the last few may all have blocked each other."""
    with queue(url, dated_in="-10 s"):
        eventually(lambda: searching(url) < ACCOUNTS)
        began = time.perf_counter()
        while searching(url) > ACCOUNTS // 100:
            time.sleep(0.1)
        return time.perf_counter() - began


def export() -> Iterator[Line]:
    with Postgres(*DURABLE) as postgres, Server(postgres.url()) as server:
        me, newcomer = guests(server, 2)
        games = [
            each[0].id for each in copies(server, played_until(lambda table: table.game.over, 31), GAMES)
        ]
        seat_accounts(server, games, [me.id] * GAMES, 0)
        assert newcomer.get("/v1/me/export").ok
        sizes, done = [megabytes(server)], threading.Event()

        def watch() -> None:
            while not done.wait(0.01):
                sizes.append(megabytes(server))

        threading.Thread(target=watch, daemon=True).start()
        answer = me.get("/v1/me/export")
        done.set()
    assert sorted(each["game"]["id"] for each in answer.ok["games"]["seats"]) == sorted(games)
    grown = max(sizes) - sizes[0]
    yield (
        f"{GAMES:,} games: {len(answer.body) / 1e6:.1f} MB; the worker grows by {grown:.1f} MB; target 20",
        grown <= 20,
    )
