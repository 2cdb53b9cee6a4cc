"""Long polls and streams, with the players on different servers."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from itertools import islice
from random import Random

import psycopg

from tests.support.client import Stream, play, play_out
from tests.support.history import append, endless, store, table_from
from tests.support.postgres import sql
from tests.support.server import Server
from tests.support.table import STACKED
from tests.support.waiting import eventually
from thirty_one.features.games.storage.append import Change
from thirty_one.infra.database import Database

LISTENERS = "FROM pg_stat_activity WHERE datname = current_database() AND query ~ '^(LISTEN|SELECT$)'"


def waiters(server, count):
    eventually(lambda: server.metric("thirty_one_waiters") == count)


def test_a_move_through_one_server_wakes_a_player_and_a_spectator_on_the_other(server, replica):
    north, south = server.table(deal=STACKED)
    waiters(replica, 0)
    with ThreadPoolExecutor() as threads:
        polls = [
            threads.submit(each.through(replica).get, "/events?after=4&wait=999")
            for each in (south, north.spectator)
        ]
        waiters(replica, 2)
        north.move("draw_stock").ok
    for poll in polls:
        [event] = poll.result().ok["events"]
        assert event["kind"] == "drew" and "card" not in event


def test_a_commit_is_announced_to_other_processes(server):
    with psycopg.connect(server.database_url, autocommit=True) as listener:
        listener.execute("LISTEN thirty_one")
        player = server.create(deal=STACKED)
        assert any(f"{player.id}:3" in notice.payload for notice in listener.notifies(timeout=20))


def test_an_event_that_nobody_announced_still_wakes_a_waiter(server):
    table = table_from(timedelta(0), opponents=("human",)).fill()
    north, _ = store(server.database_url, table, server)
    stream = north.stream("?after=4")
    assert stream.next()["events"] == []
    with closing(Database(server.database_url)) as database:
        append(database, Change(table.games[3], table.play("draw_stock").game, table.log[4:]))
    assert stream.next()["events"][0]["kind"] == "drew"
    stream.close()


def test_a_wait_that_runs_out_answers_with_no_events(server):
    north, _ = server.table(deal=STACKED)
    assert north.get("/events?after=4&wait=1").ok == {"game": north.view(), "events": [], "more": False}


def test_a_stream_starts_at_once_ends_with_the_game_and_is_then_204(server, replica):
    players = server.table(rules={"points_to_win": 1}, deal=STACKED)
    stream = players[1].through(replica).stream("?after=1", last_event_id=3)
    assert stream.response.headers["Content-Type"].startswith("text/event-stream")
    assert stream.response.headers["X-Accel-Buffering"] == "no"
    first = stream.next()
    last = play_out(players)["version"]

    assert [event for update in (first, *stream) for event in update["events"]] == players[1].events()[3:]
    assert players[1].stream(last_event_id=last).response.status == 204
    assert players[1].get(f"/stream?after={last + 1}").problem == (409, "unknown_version")


def test_a_quiet_stream_gets_a_comment(server):
    stream = server.create().stream()
    stream.next()
    assert [stream.response.readline() for _ in range(2)] == [b"\n", b": still here\n"]
    stream.close()


def test_a_stream_cut_at_random_points_gives_every_event_once_even_as_the_listeners_are_killed(
    server, replica
):
    players, chance = server.table(rules={"points_to_win": 30}), Random(1)
    got, cuts, kills = [], 0, 0
    moves = play(players, chance)
    while not got or got[-1]["kind"] != "game_ended":
        stream = players[1].through(chance.choice((server, replica))).stream(last_event_id=len(got))
        got += stream.next()["events"]
        if cuts % 12 == 3:
            kills += len(sql(server.database_url, f"SELECT pg_terminate_backend(pid) {LISTENERS}"))
        made = list(islice(moves, chance.randint(1, 6)))
        if made and chance.random() < 0.7:
            got += stream.next()["events"]
        elif made:
            stream.response.read(chance.randint(1, 200))  # part of a message, which a client drops
        stream.close()
        cuts += 1
    assert got == players[1].events()
    assert cuts > 20 and kills >= 3
    eventually(lambda: sql(server.database_url, f"SELECT count(*) {LISTENERS}") == [(3,)])


def test_a_long_log_is_streamed_in_pages(server):
    north, _ = store(server.database_url, endless(1200), server)
    stream = north.stream()
    pages = [stream.next() for _ in range(3)]
    assert [(page["game"]["version"], page["more"]) for page in pages[:2]] == [(500, True), (1000, True)]
    assert pages[2]["game"] == north.view()
    stream.close()


def test_at_the_cap_waiters_are_refused_and_all_else_is_answered(database):
    with Server(database, max_waiters="20", max_waiters_per_address="18", pool_size="2") as server:
        north, south = server.table(deal=STACKED)
        # Each seat has 4 places of its own, and this address may take all the rest.
        streams = [player.stream("?after=4") for player in [north] * 4 + [south] * 16]
        for refused in (south.get("/stream"), south.get("/events?after=4&wait=5")):
            assert (refused.problem, refused.headers["Retry-After"]) == ((503, "overloaded"), "1")
        assert (
            north.move("draw_stock").status
            == server.get("/readyz").status
            == server.get("/healthz").status
            == 200
        )
        assert south.get("/events?after=4&wait=5").ok["events"]  # it need not wait
        assert all([stream.next(), stream.next()][1]["game"]["version"] == 5 for stream in streams)

        streams.pop().close()

        waiters(server, 19)
        assert south.stream().response.status == 200


def test_one_address_gets_half_of_the_places_however_many_seats_it_has(database):
    with Server(database, max_waiters="40") as server:
        seats = [server.create(opponents=["human"]) for _ in range(11)]

        def stream(seat, address):
            return Stream(server, f"/v1/games/{seat.id}/stream", seat.headers | {"X-Forwarded-For": address})

        held = [stream(seat, "192.0.2.1") for seat in seats[:10] for _ in range(4)]
        assert [each.response.status for each in held] == [200] * 20 + [503] * 20
        elsewhere = stream(seats[10], "192.0.2.2")
        assert elsewhere.response.status == 200
        held[0].close()
        waiters(server, 20)
        assert stream(seats[9], "192.0.2.1").response.status == 200


def test_sigterm_ends_the_streams_cleanly_and_the_clients_resume_elsewhere(server):
    north, south = server.table(deal=STACKED)
    with Server(server.database_url, workers=2) as leaving, ThreadPoolExecutor() as threads:
        streams = [south.through(leaving).stream() for _ in range(10)]
        poll = threads.submit(south.through(leaving).get, "/events?after=4&wait=50")
        idle = leaving.connect()
        idle.request("GET", "/healthz")
        idle.getresponse().read()
        waiters(leaving, 11)

        assert leaving.stop() == 0

        assert '"error"' not in leaving.log and '"warning"' not in leaving.log  # no worker had to be killed
        assert poll.result().ok["events"] == []
        assert [[update["game"]["version"] for update in stream] for stream in streams] == [[4]] * 10
    north.move("draw_stock").ok
    assert south.stream(last_event_id=4).next()["events"][0]["version"] == 5
