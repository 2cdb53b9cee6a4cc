"""Time in which no server could serve is nobody's turn."""

import subprocess
import time
from contextlib import suppress
from datetime import datetime
from http.client import HTTPException

from tests.support.postgres import Postgres, sql
from tests.support.server import Server
from tests.support.table import STACKED
from tests.support.waiting import eventually


def deadline_of(player):
    return datetime.fromisoformat(player.view()["round"]["deadline"])


def outages_in_play(database):
    """On a busy machine, the time from the migration to the first server's start can be one too."""
    return len(sql(database, "SELECT FROM outages WHERE ended_at > (SELECT min(created_at) FROM games)"))


def resend(player):
    with suppress(OSError, HTTPException):
        answer = player.move("draw_stock", version=4)
        return answer if answer.status != 503 else None


def test_a_move_resent_all_through_an_outage_of_the_only_server_counts(database):
    with Server(database) as server:
        (north, _), (idle, _) = (server.table(turn_seconds=6, deal=STACKED) for _ in range(2))
        before = deadline_of(idle)
        server.kill()
        time.sleep(10)
        [(while_down,)] = sql(database, "SELECT now()")
        assert resend(north) is None
        server.start()

        assert "timed_out" not in eventually(lambda: resend(north)).ok["events"][0]

        after = deadline_of(idle)
        assert (after - before).total_seconds() >= 10
        [event] = idle.get("/events?after=4&wait=30&limit=1").ok["events"]
        assert event["timed_out"] and datetime.fromisoformat(event["at"]) >= after
        # A busy machine may add another, while a server starts.
        assert (
            len(sql(database, "SELECT FROM outages WHERE %s BETWEEN began_at AND ended_at", while_down)) == 1
        )


def test_so_does_one_resent_through_an_outage_of_the_database():
    with Postgres() as postgres, Server(postgres.url()) as server:
        north, _ = server.table(turn_seconds=6, deal=STACKED)
        postgres.crash()
        until = time.monotonic() + 10
        while time.monotonic() < until:
            assert resend(north) is None
        postgres.start()
        assert "timed_out" not in eventually(lambda: resend(north)).ok["events"][0]


def test_a_restored_backup_goes_on_with_the_time_that_its_clocks_had_left(postgres, database, tmp_path):
    with Server(database) as server:
        north, _ = server.table(turn_seconds=6, deal=STACKED)
        subprocess.run([postgres.bin / "pg_dump", "-Fc", "--file", tmp_path / "dump", database], check=True)
    time.sleep(7)
    restored = postgres.new_database()
    subprocess.run([postgres.bin / "pg_restore", "--dbname", restored, tmp_path / "dump"], check=True)
    with Server(restored) as server:
        assert north.through(server).move("draw_stock", version=4).status == 200


def test_with_one_of_two_servers_down_no_time_is_given_back(database):
    with Server(database) as doomed, Server(database) as survivor:
        north, _ = doomed.table(turn_seconds=8, deal=STACKED)
        before = deadline_of(north)
        doomed.kill()
        time.sleep(6)
        assert deadline_of(north.through(survivor)) == before
        assert north.through(survivor).get("/events?after=4&wait=30").ok["events"][0]["timed_out"]
        assert outages_in_play(database) == 0
