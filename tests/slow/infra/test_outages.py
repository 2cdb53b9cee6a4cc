from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import pytest

from tests.support.postgres import Postgres, set_for_the_server, sql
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


BACKENDS = """SELECT pid FROM pg_stat_activity
              WHERE application_name = 'thirty-one' AND datname = current_database()"""


def test_a_full_disk_is_named_and_logged_fails_readiness_and_costs_no_connections(database):
    with Server(database, pool_size="1") as server:
        north, _ = server.table(deal={"seed": "full"})
        sql(
            database,
            """CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$
               BEGIN RAISE 'No space left on device' USING ERRCODE = 'disk_full'; END $$;
               CREATE TRIGGER fail BEFORE INSERT ON events EXECUTE FUNCTION fail()""",
        )
        eventually(lambda: len(sql(database, BACKENDS)) == 2)
        backends = set(sql(database, BACKENDS))

        for answer in (north.move("draw_stock"), server.post("/v1/games"), server.get("/readyz")):
            assert answer.problem == (503, "database_unavailable") and "disk is full" in answer.json["detail"]

        assert north.get().status == 200 and set(sql(database, BACKENDS)) == backends
        assert server.log.count("No space left on device") == 1
        sql(database, "DROP TRIGGER fail ON events")
        eventually(lambda: server.get("/readyz").status == 200)
        assert north.move("draw_stock").status == 200


def test_a_read_only_database_is_named_and_logged_fails_readiness_and_still_serves_reads():
    with Postgres() as postgres, Server(postgres.url(), pool_size="1") as server:
        north, _ = server.table(deal={"seed": "read-only"})
        set_read_only = partial(set_for_the_server, postgres.url(), "default_transaction_read_only")
        set_read_only("on")
        eventually(lambda: server.get("/readyz").status == 503)
        backends = set()
        for _ in range(30):
            for answer in (north.move("draw_stock"), server.get("/readyz")):
                assert (
                    answer.problem == (503, "database_unavailable") and "read-only" in answer.json["detail"]
                )
            backends |= set(sql(postgres.url(), BACKENDS))

        assert north.get().status == 200 and len(backends) < 8
        assert "in a read-only transaction" in server.log
        set_read_only("off")
        eventually(lambda: server.get("/readyz").status == 200 and north.move("draw_stock").status == 200)


def test_an_event_source_is_asked_to_retry_where_any_other_client_gets_503(database):
    with Server(database, "--no-migrate") as server:
        path, event_source = f"/v1/games/{'0' * 32}/stream", {"Accept": "text/event-stream"}
        answer = server.get(path, event_source)
        assert (answer.status, answer.text) == (200, ": database_unavailable\nretry: 2000\n\n")
        for headers in ({}, event_source | {"Authorization": "Bearer x"}):
            assert server.get(path, headers).problem == (503, "database_unavailable")
        assert server.get("/v1/games/x/stream", event_source).problem == (404, "not_found")
