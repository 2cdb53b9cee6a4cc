"""Two servers on a real PgBouncer: in transaction mode with fewer backends than they have connections, and in
session mode."""

from functools import partial
from operator import itemgetter

import pytest

from tests.support.accounts import guest, matched
from tests.support.client import play_out
from tests.support.patched import patched
from tests.support.pgbouncer import pgbouncer
from tests.support.postgres import sql
from tests.support.receiver import Receiver
from tests.support.server import Server, run
from tests.support.together import together
from tests.support.waiting import eventually


@pytest.fixture
def pooled(postgres, database):
    with pgbouncer(postgres, database, pool_size=3) as url:
        yield url


@pytest.mark.parametrize("listener_goes_direct", [True, False])
def test_games_streams_clocks_and_upkeep_work(pooled, database, listener_goes_direct):
    settings = {"direct_database_url": database} if listener_goes_direct else {}
    with Server(pooled, **settings) as one, Server(pooled, **settings) as other:

        def game_and_rematch(seed):
            north, south = one.table(rules={"points_to_win": 3}, deal={"seed": str(seed)})
            stream = south.through(other).stream()
            assert play_out([north, south.through(other)], seed)["status"] == "finished"
            assert [event for update in stream for event in update["events"]] == south.events()
            assert north.post("/rematch").status == 200

        together(partial(game_and_rematch, seed) for seed in range(8))
        idle, _ = one.table(turn_seconds=1, deal={"seed": "clock"})
        assert idle.through(other).get("/events?after=4&wait=30").ok["events"][0]["timed_out"]
        assert run("prune", "--older-than", "0s", url=pooled).stdout == "Removed 8 games.\n"
        if not listener_goes_direct:
            eventually(lambda: all("THIRTY_ONE_DIRECT_DATABASE_URL" in each.log for each in (one, other)))
        # Each call gets the next of PgBouncer's backends.
        eventually(lambda: not any(sql(pooled, "SELECT pg_listening_channels()") for _ in range(9)))
        logs = one.log + other.log
    assert '"error"' not in logs
    assert ("THIRTY_ONE_DIRECT_DATABASE_URL" in logs) != listener_goes_direct
    assert run("rebuild", url=pooled).stdout == "Rebuilt 9 games.\n"


def test_in_session_mode_a_move_on_another_server_wakes_a_waiter_that_never_polls(postgres, database):
    command = (*patched("features.games.following", POLL_SECONDS="3600"), "serve")
    listeners = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND query = ANY (%s)"
    with (
        pgbouncer(postgres, database, pool_size=60, mode="session") as pooled,
        Server(pooled, workers=1) as one,
        Server(pooled, workers=1, command=command) as other,
    ):
        eventually(lambda: len(sql(database, listeners, ["LISTEN thirty_one", "SELECT"])) == 2)
        north, south = one.table(deal={"seed": "session"})
        stream = iter(south.through(other).stream())
        next(stream)
        # The poll that follows a new listener could bring one of these, but not both.
        for player, move in (north, "knock"), (south, "draw_stock"):
            version = player.move(move).ok["game"]["version"]
            assert next(stream)["game"]["version"] == version
        assert "THIRTY_ONE_DIRECT_DATABASE_URL" not in one.log + other.log


def test_a_match_its_notifications_its_webhooks_and_its_ratings_work(pooled):
    """With no direct connection for the listener, so the waits rest on polling."""
    with (
        Receiver() as receiver,
        Server(pooled, **receiver.settings) as one,
        Server(pooled, **receiver.settings) as other,
    ):
        accounts = [guest(one), guest(other)]
        game = play_out(matched(*accounts))

        heard = {each.id: each.notifications_until("game_ended") for each in accounts}
        for notifications in heard.values():
            kinds = [each["kind"] for each in notifications]
            assert kinds == ["game_started", *["your_turn"] * max(1, len(kinds) - 2), "game_ended"]
        due = [each | {"account_id": id} for id, notifications in heard.items() for each in notifications]
        eventually(lambda: len(receiver.received()) > len(due) + len(accounts))
        [result] = receiver.received("game_result")
        sent = [body["data"] for body in receiver.received() if "kind" in body["data"]]
        assert sorted(sent, key=itemgetter("id")) == sorted(due, key=itemgetter("id"))
        for standing in result["data"]["standings"]:
            account_id = game["seats"][standing["seat"]]["account_id"]
            [rating] = one.get(f"/v1/accounts/{account_id}").ok["ratings"]
            assert rating["games"] == 1 and rating["rating"] == 1500 + standing["rating_change"] != 1500
        assert '"error"' not in one.log + other.log
