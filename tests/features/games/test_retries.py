"""Resent and simultaneous requests, through two servers."""

from collections import Counter
from functools import partial
from uuid import uuid4

import psycopg
import pytest

from tests.support.postgres import sql
from tests.support.server import Server
from tests.support.table import STACKED, deck
from tests.support.together import together
from tests.support.waiting import eventually


def key():
    return {"Idempotency-Key": str(uuid4())}


def test_twenty_copies_of_a_move_apply_once_and_all_get_the_answer(server, replica):
    north, _ = server.table(deal=STACKED)
    copies = [partial(north.through(via).move, "draw_stock", version=4) for via in [server, replica] * 10]
    answers = [answer.ok for answer in together(copies)]
    assert answers == [answers[0]] * 20
    assert [event["kind"] for event in north.events()[4:]] == ["drew"]


def test_twenty_copies_without_a_version_apply_once(server, replica):
    north, _ = server.table(deal=STACKED)
    answers = together(partial(north.through(via).move, "draw_stock") for via in [server, replica] * 10)
    codes = Counter(answer.json.get("code") for answer in answers)
    assert codes[None] == 1 and set(codes) <= {None, "stale_version", "illegal_move"}
    assert north.view()["version"] == 5


def test_of_twenty_joins_one_gets_the_last_seat(server, replica):
    host = server.create(opponents=["human"])
    answers = together(
        partial(via.post, "/v1/seats", {"invite": host.invite}) for via in [server, replica] * 10
    )
    assert Counter(answer.json.get("code") for answer in answers) == {None: 1, "already_started": 19}


def test_joins_that_clash_each_get_a_seat(server, replica):
    host = server.create(opponents=["human"] * 15)
    players = together(partial(via.join, host.invite) for via in [server, replica, server] * 5)
    assert sorted(player.view()["you"]["seat"] for player in players) == list(range(1, 16))


def test_a_resent_move_is_answered_even_after_the_game_has_ended(server):
    north, south = server.table(deal=STACKED, rules={"points_to_win": 1})
    north.move("draw_stock").ok
    first = north.move("discard", card="4D", knock=True, version=5).ok
    assert north.move("Discard", card="4d", knock=True, version=5).ok == first
    south.move("pass").ok

    again = north.move("discard", card="4D", knock=True, version=5).ok

    assert (again["events"][:2], again["game"]["status"]) == (first["events"], "finished")
    for player, move in (
        (north, {"kind": "discard", "card": "4D", "version": 5}),
        (south, {"kind": "discard", "card": "4D", "knock": True, "version": 5}),
        (north, {"kind": "knock", "version": 6}),
        (north, {"kind": "knock", "version": 99}),
    ):
        assert player.post("/moves", move).problem == (409, "stale_version")


def test_a_resent_knock_is_known_although_a_31_voided_it(server):
    deal = {"decks": [deck("AD JD 3S", "10C 8C 3H", then="10D")]}
    north, _ = server.table(variant="scat", rules={"knock_after_move": True}, deal=deal)
    north.move("draw_upcard").ok
    assert (
        north.move("discard", card="3S", knock=True).ok
        == north.move("discard", card="3S", knock=True, version=5).ok
    )


def test_the_clocks_move_is_not_the_seats_own(server):
    north, _ = server.table(turn_seconds=1, deal=STACKED)
    drew = north.get("/events?after=4&wait=20").ok["events"][0]
    assert drew["timed_out"]
    assert north.move(f"draw_{drew['source']}", version=4).problem == (409, "stale_version")
    north.post("/leave")


def test_a_creation_resent_with_its_key_is_the_same_game_and_token(server, replica):
    header, body = key(), {"name": "North", "opponents": ["human"]}
    answers = together(partial(via.post, "/v1/games", body, header) for via in [server, replica] * 10)
    quoted = {"Idempotency-Key": f'"{header["Idempotency-Key"]}"'}
    answers.append(
        server.post("/v1/games", b' {"opponents": ["Human"], "name": "North", "deal": null}', quoted)
    )
    assert [(answer.status, answer.json) for answer in answers] == [(201, answers[0].json)] * 21
    assert server.post("/v1/games", {"name": "South"}, header).problem == (422, "key_reused")
    assert (
        server.post("/v1/seats", {"invite": answers[0].json["invite"]}, header).status == 201
    )  # another route


def test_a_join_resent_with_its_key_is_the_same_seat_even_the_last(server, replica):
    header, body = key(), {"invite": server.create(opponents=["human"]).invite}
    answers = together(partial(via.post, "/v1/seats", body, header) for via in [server, replica] * 10)
    assert [(answer.status, answer.json) for answer in answers] == [(201, answers[0].json)] * 20
    assert server.post("/v1/seats", {**body, "name": "Other"}, header).problem == (422, "key_reused")


def test_the_database_holds_no_token_or_key_and_refuses_to_rewrite_an_event(server):
    header = key()
    token = server.post("/v1/games", {}, header).ok["token"]
    stored = repr(
        [sql(server.database_url, f"SELECT * FROM {table}") for table in ("tokens", "idempotency_keys")]
    )
    assert token[4:] not in stored and header["Idempotency-Key"] not in stored
    with pytest.raises(psycopg.errors.RaiseException, match="never updated"):
        sql(server.database_url, "UPDATE events SET sent = NULL")


def test_a_key_is_forgotten_after_24_hours(database):
    old, young = key(), key()
    with Server(database) as server:
        first = server.post("/v1/games", {}, old).ok
        sql(database, "UPDATE idempotency_keys SET created_at = created_at - interval '2 minutes'")
        second = server.post("/v1/games", {}, young).ok
        sql(database, "UPDATE idempotency_keys SET created_at = created_at - interval '23 hours 59 minutes'")
    with Server(database) as server:
        eventually(lambda: sql(database, "SELECT count(*) FROM idempotency_keys") == [(1,)])
        assert server.post("/v1/games", {}, old).ok["token"] != first["token"]
        assert server.post("/v1/games", {}, young).ok["token"] == second["token"]
