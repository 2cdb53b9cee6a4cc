"""One table's load must not become another's. `make bench ARGS=fairness` measures the times."""

import json
import socket
from contextlib import closing
from datetime import timedelta
from http.client import HTTPResponse

import pytest

from tests.support.client import Stream, play_out
from tests.support.history import store, table_from
from tests.support.patched import patched
from tests.support.server import Server
from tests.support.table import STACKED
from thirty_one.engine.clock import as_timed_out
from thirty_one.engine.decide import decide
from thirty_one.engine.events import Deal
from thirty_one.engine.moves import Move
from thirty_one.features.games.due_priority import DuePriority, due_priority
from thirty_one.features.games.due_queue import DueQueue
from thirty_one.features.games.storage.due_games import lease_due_games
from thirty_one.infra.database import Database
from thirty_one.infra.migrate import migrate


def finished_game(server):
    player = server.create(rules={"points_to_win": 3}, deal={"seed": "review"})
    play_out([player])
    return player


def test_a_review_page_ends_when_its_time_is_up_and_next_gives_the_rest(server):
    player = finished_game(server)
    whole, paged, page = player.get("/review").ok["decisions"], [], {"next": ""}
    with Server(
        server.database_url, command=(*patched("features.games.coaching", REVIEW_SECONDS="0"), "serve")
    ) as hurried:
        while "next" in page:
            page = player.through(hurried).get(f"/review?cursor={page['next']}").ok
            paged.append(page["decisions"])
    assert paged == [[decision] for decision in whole] and len(whole) > 3


def test_a_review_stops_when_its_client_hangs_up(server):
    player = finished_game(server)
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        headers = f"Host: x\r\nAuthorization: Bearer {player.token}\r\n"
        connection.sendall(f"GET /v1/games/{player.id}/review HTTP/1.1\r\n{headers}\r\n".encode())
        connection.shutdown(socket.SHUT_WR)  # only half, so that we can see how far the server went
        response = HTTPResponse(connection)
        response.begin()
        page = json.load(response)
    assert len(page["decisions"]) < len(player.get("/review").ok["decisions"]) and "next" in page


def after_missing(turns, ago=timedelta(0)):
    """A game with a bot on turn, whose person has let the clock finish so many turns in a row."""
    table = table_from(ago, turn_seconds=60, deal=Deal(decks=(STACKED["decks"][0],)))
    for missed in [False] + [True] * turns:
        while table.game.in_play.turn == 1 or table.game.in_play.phase == "draw":
            table.play(
                "draw_stock" if table.game.in_play.phase == "draw" else f"discard {table.game.in_play.drawn}"
            )
        events = decide(table.game, 0, Move("discard", table.game.in_play.drawn))
        table.add(as_timed_out(events, 0) if missed else events)
    return table


@pytest.mark.parametrize(
    ("missed", "priority"),
    [
        (0, DuePriority.AWAITED_BOTS),
        (1, DuePriority.BOTS_AFTER_A_MISSED_TURN),
        (2, DuePriority.UNATTENDED_BOTS),
    ],
)
def test_bots_matter_less_with_each_turn_that_their_person_misses(missed, priority):
    assert due_priority(after_missing(missed).game) == priority


def test_older_unattended_games_keep_neither_a_clock_nor_awaited_bots_waiting(database):
    migrate(database)
    for _ in range(20):
        store(database, after_missing(2, timedelta(hours=1)), None)
    clock, awaited = table_from(timedelta(minutes=2), turn_seconds=60), after_missing(0, timedelta(seconds=1))
    for table in (clock, awaited):
        store(database, table, None)
    with closing(Database(database)) as pool:
        leased = dict(lease_due_games(pool, DueQueue().room))
    assert (leased.pop(clock.id), leased.pop(awaited.id)) == (DuePriority.CLOCK, DuePriority.AWAITED_BOTS)
    assert list(leased.values()) == [DuePriority.UNATTENDED_BOTS] * 2


def test_spectators_leave_places_for_other_addresses_and_for_the_players(database):
    with Server(database, max_waiters="20", trusted_proxies="127.0.0.1") as server:
        north, south = server.table()
        held = []

        def admitted(player, address, tries):
            headers = player.headers | {"X-Forwarded-For": address}
            streams = [Stream(server, f"/v1/games/{player.id}/stream", headers) for _ in range(tries)]
            held.extend(streams)
            return sum(stream.response.status == 200 for stream in streams)

        assert [admitted(north.spectator, f"192.0.2.{number}", 20) for number in (1, 2, 3)] == [8, 8, 0]
        assert admitted(south, "192.0.2.1", 3) == 2  # that address now has half of all places
        assert admitted(north, "192.0.2.3", 3) == 2


def test_one_seat_gets_only_a_few_of_the_reserved_places(database):
    with Server(database, max_waiters="100", max_waiters_per_address="2") as server:
        north, south = server.table()
        streams = [player.stream() for player in [north] * 7 + [south]]
        assert [stream.response.status for stream in streams] == [200] * 6 + [503, 200]
        assert "Your address" in north.get("/stream").json["detail"]
