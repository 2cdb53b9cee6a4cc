from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import pytest

from tests.support.postgres import Postgres, sql
from tests.support.server import Server
from tests.support.together import together
from tests.support.waiting import eventually


@pytest.mark.parametrize(
    ("break_it", "mend_it"), [(Postgres.crash, Postgres.start), (Postgres.freeze, Postgres.thaw)]
)
def test_without_its_database_a_server_says_503_stays_alive_and_recovers(break_it, mend_it):
    with Postgres() as postgres, Server(postgres.url()) as server:
        north, south = server.table(deal={"seed": "outage"})
        stream = south.stream("?after=4")
        stream.next()
        break_it(postgres)

        move = partial(north.move, "draw_stock", version=4)
        for answer in together(
            [move, north.get, partial(server.post, "/v1/games"), partial(server.get, "/readyz")] * 5
        ):
            assert (answer.problem, answer.headers["Retry-After"]) == ((503, "database_unavailable"), "1")
        assert server.get("/healthz").status == 200
        mend_it(postgres)

        eventually(lambda: server.get("/readyz").status == 200 and move().status == 200)
        assert [event["kind"] for event in stream.next()["events"]] == ["drew"]
        assert '"error"' not in server.log


def test_slow_queries_overlap_in_one_worker(replica):
    """If psycopg had been imported before gevent's patching, the first would block all the others."""
    players = [replica.create(deal={"seed": "slow"}) for _ in range(4)]
    blocked = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    with ThreadPoolExecutor() as threads, psycopg.connect(replica.database_url) as holder:
        holder.execute(
            "SELECT FROM games WHERE id = ANY (%s::uuid[]) FOR UPDATE", ([each.id for each in players],)
        )
        moves = [threads.submit(each.move, "draw_stock") for each in players]
        eventually(lambda: len(sql(replica.database_url, blocked)) == 4)
    assert [move.result().status for move in moves] == [200] * 4
