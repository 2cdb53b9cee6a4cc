"""What a process remembers of a game saves reads, and must never change an answer."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from msgspec.structs import replace

from tests.support.history import append, endless, store, table_from
from tests.support.postgres import sql
from tests.support.server import Server
from tests.support.table import STACKED
from tests.support.waiting import eventually
from thirty_one.engine import seating
from thirty_one.engine.events import Deal
from thirty_one.features.games.cache import MOST_GAMES, GameCache
from thirty_one.features.games.storage.append import Change
from thirty_one.features.games.storage.codec import read_state, write_state
from thirty_one.features.games.storage.states import DatabaseTime, LoadedGame
from thirty_one.infra.database import Database


@pytest.fixture(scope="module")
def logged(postgres):
    """Two servers of one worker each, on a database that logs every query."""
    url = postgres.new_database()
    sql(url, f"ALTER DATABASE {url.rpartition('/')[2]} SET log_statement = 'all'")
    with Server(url) as one, Server(url) as other:
        yield one, other


def known_game(server):
    """A game that the server has read for both seats, and a function that changes it unannounced."""
    table = table_from(timedelta(0), opponents=("human",), deal=Deal(decks=(STACKED["decks"][0],))).fill()
    players = store(server.database_url, table, server)
    assert [player.view()["version"] for player in players] == [4, 4]

    def commit():
        with closing(Database(server.database_url)) as database:
            append(database, Change(table.games[3], table.game, table.log[4:]))

    return table, players, commit


@pytest.mark.parametrize("spectators", [2, 60])
@pytest.mark.parametrize(("elsewhere", "reads"), [(False, 0), (True, 1)])
def test_a_move_costs_one_read_in_each_other_process_however_many_watch(
    postgres, logged, spectators, elsewhere, reads
):
    _, (north, _), _ = known_game(logged[0])
    streams = [north.spectator.through(logged[elsewhere]).stream("?after=4") for _ in range(spectators)]
    assert all(stream.next() for stream in streams)
    before = postgres.queries_about(north.id)

    north.move("draw_stock").ok

    assert [stream.next()["game"]["version"] for stream in streams] == [5] * spectators
    assert postgres.queries_about(north.id) - before == 1 + reads
    for stream in streams:
        stream.close()


def test_spectators_who_poll_again_after_a_move_do_not_each_read_the_game(postgres, logged):
    server = logged[0]
    _, (north, _), _ = known_game(server)
    eventually(lambda: server.metric("thirty_one_waiters") == 0)
    north.move("draw_stock").ok
    before = postgres.queries_about(north.id)
    with ThreadPoolExecutor(20) as threads:
        polls = [threads.submit(north.spectator.get, "/events?after=5&wait=30") for _ in range(20)]
        eventually(lambda: server.metric("thirty_one_waiters") == 20)
        north.move("discard", card="2C").ok
    assert {poll.result().ok["game"]["version"] for poll in polls} == {6}
    assert postgres.queries_about(north.id) - before <= 3


def test_a_move_is_judged_by_the_stored_game_when_the_cached_one_is_out_of_date(replica):
    table, (north, south), commit = known_game(replica)
    table.play("draw_stock", "discard 2C")
    commit()
    assert south.move("draw_stock").ok["game"]["version"] == 7

    table, (north, south), commit = known_game(replica)
    table.play("draw_stock", "discard 2C")
    commit()
    assert north.move("draw_stock").problem == (409, "not_your_turn")

    table, (north, south), commit = known_game(replica)
    table.play("draw_stock")
    commit()
    assert north.spectator.get("/events").ok["game"]["version"] == 5


def test_a_token_that_ended_unnoticed_can_make_no_move(replica):
    table, (north, _), commit = known_game(replica)
    table.add(seating.leave(table.game, 0))
    commit()
    assert north.move("draw_stock", version=4).problem == (401, "bad_token")


def test_after_a_restore_the_same_version_with_other_events_is_not_taken_for_the_cached_one(replica):
    table, (north, _), _ = known_game(replica)
    north.move("draw_stock").ok
    table.play("draw_upcard")
    url = replica.database_url
    sql(url, "UPDATE games SET state = %s WHERE id = %s", write_state(table.game), north.id)

    assert north.move("discard", card="4D", version=5).problem == (422, "illegal_move")
    assert "8H" in north.move("discard", card="2C", version=5).ok["game"]["you"]["hand"]


@pytest.mark.parametrize(
    "damage", ["''", "substr(state, 1, 40)", r"'\x02c1'", r"overlay(state PLACING '\x01' FROM 1)"]
)
def test_a_damaged_or_older_state_is_replayed_from_the_log_and_stored_again(replica, damage):
    url, listed = replica.database_url, replica.create(opponents=["human"], listed=True)
    long, _ = store(url, endless(600), replica)
    before = replica.get("/v1/games").ok, long.view(), long.get("?at=550").ok
    sql(url, f"UPDATE games SET state = {damage} WHERE id IN (%s, %s)", listed.id, long.id)
    sql(url, f"UPDATE checkpoints SET state = {damage} WHERE game_id = %s", long.id)

    assert (replica.get("/v1/games").ok, long.view(), long.get("?at=550").ok) == before

    states = sql(url, "SELECT state FROM games WHERE id IN (%s, %s)", listed.id, long.id)
    states += sql(url, "SELECT state FROM checkpoints WHERE game_id = %s", long.id)
    assert len(states) == 4 and all(read_state(state) for (state,) in states)
    listed.post("/leave")


def test_the_cache_keeps_few_games_and_soon_few_entries_of_each():
    table, cache = endless(100), GameCache()
    for number in range(MOST_GAMES + 1):
        loaded = LoadedGame(replace(table.game, id=str(number)), b"", DatabaseTime.just_read(table.now))
        latest = cache.store_read(loaded, 0, table.log)
    assert cache.get("0") is None and latest.entries_after(0) == table.log
    latest.confirmed_at -= 2
    cache.trim()
    assert latest.entries_after(0) is None and latest.entries_after(table.game.version - 3) == table.log[-3:]
