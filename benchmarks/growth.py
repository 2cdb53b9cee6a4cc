"""Does a long game, or a full database, cost more?"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import timedelta
from random import Random
from statistics import median

from benchmarks.load import Load, deal_games, interleave
from benchmarks.moves import DURABLE
from benchmarks.report import Line, seconds
from benchmarks.server import Server
from tests.support.client import Player
from tests.support.history import store, table_from
from tests.support.postgres import Postgres, sql
from tests.support.table import Table
from thirty_one.bootstrap import create_runtime
from thirty_one.bots.basic import basic
from thirty_one.bots.seat import ask
from thirty_one.features.games.due_games import process_due_game
from thirty_one.features.games.due_priority import DuePriority
from thirty_one.features.games.storage.due_games import lease_due_games
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.settings import Settings

_COPY = """
WITH copies AS MATERIALIZED (SELECT gen_random_uuid() AS copy, n FROM generate_series(1, {count}) n),
logs AS (INSERT INTO events SELECT copy, at, version, format, body, sent
         FROM copies, events WHERE game_id = '{id}' ORDER BY copy, version),
seats AS (INSERT INTO tokens SELECT copy, since, seat, hash FROM copies, tokens WHERE game_id = '{id}')
INSERT INTO games
SELECT copy, created_at - n * interval '1 ms', ended_at, due_at + n * interval '1 ms', version, in_lobby,
       variant, invite || n,
       overlay(state PLACING copy::text::bytea FROM position(id::text::bytea IN state))
FROM copies, games WHERE id = '{id}' RETURNING id::text
"""


def copies(server: Server, table: Table, count: int) -> list[list[Player]]:
    """The people of that many copies of a game, put straight into the database."""
    url = str(server.database_url)
    players = store(url, table, server)
    ids = sql(url, _COPY.format(id=table.id, count=count))
    return [[Player(server, game_id, each.token) for each in players] for (game_id,) in ids]


def played_until(done: Callable[[Table], bool], points: int) -> Table:
    table = table_from(timedelta(0), opponents=("human",), rules={"points_to_win": points}).fill()
    while not done(table):
        table.move(ask(basic, table.game, []))
    return table


def _ratio(what: str, small: list[float], large: list[float], target: float = 1.2) -> Line:
    a, b = 1000 * median(small), 1000 * median(large)
    return f"{what}: {a:.2f} and {b:.2f} ms, ratio {b / a:.2f}; target {target}", b / a <= target


def length() -> Iterator[Line]:
    taken = defaultdict[tuple[str, int], list[float]](list)
    with Postgres(*DURABLE) as postgres, Server(postgres.url()) as server:
        tables = [
            played_until(lambda table: table.game.in_play.number == number, 99)  # noqa: B023
            for number in (2, 150)
        ]
        for pair in zip(*(copies(server, table, 400) for table in tables), strict=True):
            for table, players in zip(tables, pair, strict=True):
                round = table.game.in_play
                mover, card = players[round.turn], round.stock[0]
                taken["cold", round.number].append(seconds(lambda: mover.move("draw_stock").ok))  # noqa: B023
                taken["warm", round.number].append(seconds(lambda: mover.move("discard", card=card).ok))  # noqa: B023
    yield _ratio(
        "rounds 2 and 150, the process's first sight of the game", taken["cold", 2], taken["cold", 150]
    )
    yield _ratio("rounds 2 and 150, the next move", taken["warm", 2], taken["warm", 150])


def stored() -> Iterator[Line]:
    with (
        Postgres(*DURABLE) as postgres,
        Server(postgres.new_database()) as small,
        Server(postgres.new_database()) as large,
    ):
        servers = (small, large)
        running = [_fill(small, 1000), _fill(large, 100_000)]
        sql(postgres.url(), "CHECKPOINT")
        [(events, size)] = sql(
            str(large.database_url), "SELECT count(*), pg_database_size(current_database()) FROM events"
        )
        yield f"1,000 and 100,000 games; the larger has {events:,} events in {size / 2**20:,.0f} MB", None
        loads = [Load(server, deal_games(server, 16, 1500)) for server in servers]
        interleave(loads, 10, 1000)
        assert not any(load.errors for load in loads)
        yield _ratio("moves, 16 clients", loads[0].waits, loads[1].waits)
        yield by_turns("the lobby", [_lobby(server, "") for server in servers])
        yield by_turns(
            "the lobby of a variant with no game", [_lobby(each, "?variant=scat") for each in servers]
        )
        for server in servers:
            server.stop()  # or they would do the sweeping
        a, b = (create_runtime(Settings(server.database_url)) for server in servers)
        with closing(a.database), closing(b.database):
            for due in (0, 16):
                sweeps = [_sweep(runtime, ids, due) for runtime, ids in zip((a, b), running, strict=True)]
                yield by_turns(f"a sweep with {due} games due", sweeps)


def _fill(server: Server, count: int) -> list[str]:
    """Eight in ten are finished, one waits in the lobby and one is running. Returns the running ones."""
    copies(server, played_until(lambda table: table.game.over, 3), count * 8 // 10)
    copies(server, table_from(timedelta(0), opponents=("human",), listed=True), count // 10)
    running = copies(server, played_until(lambda table: table.game.version > 30, 31), count // 10)
    sql(str(server.database_url), "VACUUM ANALYZE")
    return [players[0].id for players in running]


def by_turns(what: str, pair: list[Callable[[], float]], target: float = 1.2) -> Line:
    small, large = zip(*([measure() for measure in pair] for _ in range(400)), strict=True)
    return _ratio(what, list(small), list(large), target)


def _lobby(server: Server, query: str) -> Callable[[], float]:
    return lambda: seconds(lambda: server.get(f"/v1/games{query}").ok)


def _sweep(runtime: Runtime, running: list[str], due: int) -> Callable[[], float]:
    database, chance = runtime.database, Random(0)

    def sweep() -> None:
        leased = lease_due_games(database, {DuePriority.CLOCK: 16})
        assert len(leased) == due
        for game_id, _ in leased:
            process_due_game(runtime, game_id)

    def measure() -> float:
        query = "UPDATE games SET due_at = now() WHERE id = ANY (%s::uuid[]) RETURNING true"
        database.rows(query, (chance.sample(running, due),))
        return seconds(sweep)

    return measure
