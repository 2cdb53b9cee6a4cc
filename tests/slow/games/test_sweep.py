"""What servers do unasked: clocks, expiry, and bots that play on."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from tests.support.client import play_out
from tests.support.history import endless, store, table_from
from tests.support.postgres import sql
from tests.support.server import Server, run
from tests.support.table import deck
from tests.support.waiting import eventually

STACKED = {"decks": [deck("KH 5D 2C", "QS 6H 3C", then="3H 4D")]}


def test_a_clock_fires_once_after_the_server_that_set_it_was_killed(server, replica):
    with Server(server.database_url) as doomed:
        north, south = doomed.table(turn_seconds=2, deal=STACKED)
        deadline = north.move("draw_stock").ok["game"]["round"]["deadline"]
    [event] = south.through(replica).get("/events?after=5&wait=30&limit=1").ok["events"]

    assert (event["kind"], event["seat"], event["card"], event["timed_out"]) == ("discarded", 0, "2C", True)
    assert datetime.fromisoformat(event["at"]) >= datetime.fromisoformat(deadline)
    assert south.through(server).get("?at=6").ok["seats"][0]["player"] == "human"
    assert all(later.get("seat") == 1 for later in south.through(server).events()[6:8])
    for player in (north, south):
        player.through(server).post("/leave")


def test_in_200_races_between_a_move_and_its_clock_exactly_one_wins(server, replica):
    deadlocks = "SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()"

    def race(number):
        chance = Random(number)
        north, south = server.table(turn_seconds=1, deal=STACKED)
        deadline = datetime.fromisoformat(south.first["game"]["round"]["deadline"])
        time.sleep(max(0, (deadline - datetime.now(UTC)).total_seconds() + chance.uniform(-0.05, 0.25)))
        answer = north.through(chance.choice((server, replica))).move("knock", version=4)
        events = north.events()
        for player in (north, south):
            player.post("/leave")
        turn = [
            (event["kind"], event.get("timed_out", False)) for event in events[4:6] if event.get("seat") == 0
        ]
        if answer.status == 200:
            assert turn == [("knocked", False)]
        else:
            assert (answer.problem, turn) == ((409, "stale_version"), [("drew", True), ("discarded", True)])
        return answer.status

    with ThreadPoolExecutor(40) as threads:
        wins = Counter(threads.map(race, range(200)))
    assert wins[200] and wins[409]
    assert sql(server.database_url, deadlocks) == [(0,)]
    assert '"error"' not in server.log + replica.log


@pytest.mark.parametrize(("started", "limit"), [(False, timedelta(days=1)), (True, timedelta(days=30))])
def test_a_game_that_nobody_touches_expires_by_an_event(server, started, limit):
    def game(ago):
        table = table_from(ago, opponents=("human",))
        return store(server.database_url, table.fill() if started else table, server)[0]

    young, old = game(limit - timedelta(minutes=5)), game(limit + timedelta(seconds=1))
    sql(server.database_url, "UPDATE games SET due_at = now() WHERE id = %s", young.id)

    eventually(lambda: old.view()["status"] == "abandoned")

    assert (old.events()[-1]["kind"], old.events()[-1]["reason"]) == ("game_ended", "expired")
    put_off = "SELECT FROM games WHERE id = %s AND due_at > now() + '1 minute'"
    eventually(lambda: sql(server.database_url, put_off, young.id))
    assert young.view()["status"] == ("playing" if started else "waiting")


def test_a_game_is_abandoned_at_50000_events_and_its_record_verifies(server, tmp_path):
    table = endless(49_997)
    players = store(server.database_url, table, server)
    assert players[0].view()["status"] == "playing"

    game = play_out(players)

    [last] = players[0].get(f"/events?after={game['version'] - 1}").ok["events"]
    assert last["reason"] == "too_long" and 50_000 < last["version"] < 50_010
    (tmp_path / "record.json").write_bytes(players[0].get("/record").body)
    assert "none (too_long)" in run("verify", tmp_path / "record.json").stdout


def test_with_every_person_out_the_answer_comes_first_and_the_bots_finish_the_game(server):
    deal = {"decks": [deck("6S 5H 4D", "QD JD 3S", "10C 8C 3H", "KH QH 2S")]}
    player = server.create(
        variant="scat", opponents=["basic"] * 3, rules={"lives": 1}, deal={**deal, "seed": "out"}
    )

    game = player.move("knock").ok["game"]

    assert (game["status"], game["round"]["number"] in (1, 2)) == ("playing", True)
    *_, last = player.stream()
    assert (last["game"]["status"], last["game"]["seats"][0]["out"]) == ("finished", True)


def test_bots_play_on_in_a_game_whose_server_died_with_one_on_turn(server):
    table = table_from(timedelta(0), opponents=("advanced", "basic")).play("knock")
    [player] = store(server.database_url, table, server)
    assert eventually(lambda: player.view().get("last_round"))["number"] == 1
