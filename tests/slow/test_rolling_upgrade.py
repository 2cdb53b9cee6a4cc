"""The last release and today's code on one database, as during a roll-out."""

import json
import subprocess
from itertools import cycle
from random import Random
from uuid import uuid4

import psycopg
import pytest

from tests.support.accounts import forfeit, guest, matched, table_of, take_a_turn_each
from tests.support.client import Client, play, play_out
from tests.support.outbox import wait_until_consumed
from tests.support.postgres import sql
from tests.support.release import holds, released_command
from tests.support.server import COMMAND, Server, environment
from tests.support.table import STACKED
from tests.support.waiting import eventually


def release():
    """A PYTHONPATH that leads to today's code would put it in the release's place."""
    return ("env", "-u", "PYTHONPATH", *released_command())


class Either(Client):
    """Sends each request to one of the servers, at random."""

    def __init__(self, servers, seed):
        self.servers, self.chance, self.moves = servers, Random(seed), set()

    def ask(self, method, path, body=None, headers=None):
        server = self.chance.choice(self.servers)
        if path.endswith("/moves"):
            self.moves.add(server)
        return server.ask(method, path, body, headers)


@pytest.fixture(scope="module")
def servers(postgres):
    """The release starts first, so today's migrations run beside it."""
    url = postgres.new_database()
    with Server(url, command=(*release(), "serve")) as old, Server(url) as new:
        yield old, new
        assert '"error"' not in old.log + new.log


@pytest.mark.parametrize("variant", ["classic", "scat", "schwimmen"])
@pytest.mark.parametrize("creator", [0, 1], ids=["created by the release", "created by today's code"])
def test_each_move_of_a_game_and_its_rematch_may_go_to_either(servers, variant, creator, tmp_path):
    (old, new), either = servers, Either(servers, f"{variant} {creator}")
    rules = {"points_to_win": 30} if variant == "classic" else {"lives": 4}
    opponents = ["human", "advanced", "human", "human"]
    host = servers[creator].create(
        variant=variant, rules=rules, opponents=opponents, turn_seconds=600, entropy="é"
    )
    servers[creator].join(host.invite, name="Gone").post("/leave")
    players = [host.through(either), either.join(host.invite, name="南"), either.join(host.invite)]
    players[0].post("/start").ok
    play_out(players, moves=10)
    assert players.pop().through(servers[1 - creator]).post("/leave").status == 204

    for mover, update in play(players, Random(1)):
        assert update["events"][0]["seat"] == mover.first["game"]["you"]["seat"]

    assert either.moves == {old, new}
    for player in players:
        for path in ("", "?at=20", "/events", "/record"):
            released = player.through(old).get(path).ok
            assert holds(player.through(new).get(path).ok, released)
    (tmp_path / "record.json").write_bytes(host.through(new).get("/record").body)
    for command in (release(), COMMAND):
        subprocess.run([*command, "verify", tmp_path / "record.json"], check=True, capture_output=True)
    asks = zip(players, servers[:: 1 if creator else -1], strict=True)
    again = [either.seated(player.through(server).post("/rematch").ok) for player, server in asks]
    assert [each.token for each in again] == [player.post("/rematch").ok["token"] for player in players]
    assert play_out(again, moves=10)["version"] > 10


@pytest.mark.parametrize("order", [1, -1])
def test_a_request_resent_to_the_other_version_is_recognised(servers, order):
    first, second = servers[::order]
    body = {
        "variant": "classic",
        "opponents": ["human"],
        "listed": False,
        "rules": {"scoring": "any_suit"},
        "deal": STACKED,
    }
    seated = []
    for path in ("/v1/games", "/v1/seats"):
        key = {"Idempotency-Key": str(uuid4())}
        seated.append(first.seated(first.post(path, body, key).ok))
        assert second.post(path, body, key).ok["token"] == seated[-1].token
        body = {"invite": seated[0].invite, "name": "South"}
    events = seated[0].move("draw_stock", version=4).ok["events"]
    assert seated[0].through(second).move("draw_stock", version=4).ok["events"] == events


def test_each_wakes_the_others_streams_and_lists_its_games(servers):
    north, south = servers[0].table(deal=STACKED)
    for (mover, watcher), move in zip(
        cycle((servers, servers[::-1])),
        ({"kind": "draw_stock"}, {"kind": "discard", "card": "2C"}),
        strict=False,
    ):
        stream = south.through(watcher).stream()
        version = stream.next()["game"]["version"]
        north.through(mover).post("/moves", move).ok
        assert stream.next()["game"]["version"] == version + 1
        stream.close()
        listed = mover.create(opponents=["human"], listed=True)
        assert watcher.get("/v1/games").ok["games"][0]["id"] == listed.id


def test_accounts_are_notified_and_rated_once_whichever_version_takes_each_request(servers):
    either = Either(servers, "accounts")
    accounts = [guest(servers[0]).through(either), guest(servers[1]).through(either)]
    for seed in range(3):
        game = play_out(table_of(*accounts, rules={"points_to_win": 2}), seed)
        for account in accounts:
            kinds = [each["kind"] for each in account.notifications_until("game_ended")]
            assert (kinds[0], kinds[-1], set(kinds[1:-1])) == ("game_started", "game_ended", {"your_turn"})
            assert account.games("?status=ended")[0]["id"] == game["id"]


def test_a_rated_game_of_the_release_is_finished_by_todays_code_and_its_leftovers_are_consumed(database):
    with Server(database, command=(*release(), "serve")) as old:
        accounts = guest(old), guest(old)
        erased = guest(old)
        forfeit(accounts[0], erased)
        ended, running = forfeit(*accounts), matched(*accounts)
        eventually(lambda: not sql(database, "SELECT FROM outbox"))
        with psycopg.connect(database) as holder:  # the release's reader needs this lock
            holder.execute("SELECT pg_advisory_lock(%s)", (0x3331_6F75_7462,))
            third = guest(old)
            assert erased.ask("DELETE", "/v1/me").status == 204
            take_a_turn_each(running)
            running[0].post("/leave")
            running = matched(accounts[1], third)
            old.kill()
    assert sql(database, "SELECT FROM outbox WHERE topic = 'game_result'")
    with Server(database) as new:
        winner = accounts[1].through(new)
        play_out([each.through(new) for each in running])
        wait_until_consumed(database)
        ends = [each["game_id"] for each in winner.notifications() if each["kind"] == "game_ended"]
        assert len(ends) == len(set(ends)) == 3 and ends[0] == ended.id
        assert winner.get("/v1/me").ok["ratings"][0]["games"] == 3
        left_of_it = """SELECT FROM ratings WHERE account_id = %s
                        UNION SELECT FROM notifications WHERE account_id = %s"""
        eventually(lambda: not sql(database, left_of_it, erased.id, erased.id))


def test_the_release_can_read_and_rebuild_what_todays_clock_and_operator_wrote(database):
    with Server(database) as new:
        north, _ = new.table(turn_seconds=1, deal=STACKED)
        eventually(lambda: north.view()["version"] >= 10)
        subprocess.run([*COMMAND, "abandon", north.id], env=environment(database), check=True)
        record = north.get("/record").ok
    assert "timed_out" in json.dumps(record)
    subprocess.run([*release(), "rebuild"], env=environment(database), check=True)
    with Server(database, command=(*release(), "serve")) as old:
        assert north.through(old).get("/record").ok == record
