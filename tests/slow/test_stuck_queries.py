"""Clients that keep retrying while every write hangs must not use up Postgres's connections."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from threading import Event

import psycopg
import pytest

from tests.support.pgbouncer import pgbouncer
from tests.support.postgres import Postgres, set_for_the_server, sql
from tests.support.server import Server
from tests.support.table import STACKED
from tests.support.waiting import eventually

WORKERS, CLIENTS, SECONDS = 2, 16, 12
CEILING = WORKERS * 9 + WORKERS * 2  # as in docs/operations.md, with its margin
OURS = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'thirty-one'"


@contextmanager
def locked_table(url):
    with psycopg.connect(url) as holder:
        holder.execute("LOCK TABLE games")
        yield


@contextmanager
def missing_standby(url):
    def require(names):
        set_for_the_server(url, "synchronous_standby_names", names)
        time.sleep(0.5)  # for every backend to have read it

    require("gone")
    yield
    require("")


@pytest.mark.parametrize("pooled", [False, True], ids=["directly", "through PgBouncer"])
@pytest.mark.parametrize("trouble", [locked_table, missing_standby])
def test_connections_stay_under_the_ceiling_and_the_service_recovers(trouble, pooled):
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres())
        direct = postgres.url()
        # PgBouncer may open as many as it likes, so that it is not what keeps the count down.
        url = stack.enter_context(pgbouncer(postgres, direct, pool_size=90)) if pooled else direct
        server = stack.enter_context(Server(url, workers=WORKERS, direct_database_url=direct))
        players, stop = [server.create(deal=STACKED) for _ in range(CLIENTS)], Event()

        def retry(player):
            statuses = set()
            while not stop.is_set():
                statuses.add(player.move("draw_stock", version=3).status)
            return statuses

        with trouble(direct), ThreadPoolExecutor(CLIENTS) as threads:
            clients, counts = [threads.submit(retry, player) for player in players], []
            try:
                for _ in range(SECONDS * 10):
                    counts += sql(direct, OURS)[0]
                    time.sleep(0.1)
            finally:
                stop.set()

        assert [client.result() for client in clients] == [{503}] * CLIENTS
        assert 9 < max(counts) <= CEILING
        for player in players:
            eventually(lambda player=player: player.move("draw_stock", version=3).status == 200)
            assert player.view()["version"] == 4
        eventually(lambda: sql(direct, "SELECT FROM outages WHERE ended_at - began_at > '10 s'"))
        assert '"error"' not in server.log
