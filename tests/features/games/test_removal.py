"""Getting past a silent person."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from tests.support.client import play_out
from tests.support.history import store, table_from
from tests.support.table import STACKED
from tests.support.waiting import eventually
from thirty_one.engine.events import Deal


def sees_nothing_more(player, stream):
    assert all(event["kind"] != "left" for update in stream for event in update["events"])
    for path in ("", "/events", "/stream", "/text?wait=5"):
        assert player.get(path).problem == (401, "bad_token")


def test_forfeit_after_removes_a_person_who_keeps_timing_out_and_a_rematch_inherits_it(server, replica):
    north, south = server.table(
        turn_seconds=1, forfeit_after=1, deal=STACKED, rules={"points_to_win": 1}, name="North"
    )
    stream = north.through(replica).stream()
    eventually(lambda: south.view()["seats"][0]["player"] == "basic")

    game = play_out([south])

    [left] = [event for event in south.events() if event["kind"] == "left"]
    assert (left["seat"], left["reason"], game["seats"][0]["former_name"]) == (0, "absent", "North")
    assert game["standings"] == [
        {"seat": 1, "place": 1, "forfeited": False},
        {"seat": 0, "place": 2, "forfeited": True},
    ]
    assert (game["end_reason"], south.post("/rematch").ok["game"]["forfeit_after"]) == ("won", 1)
    assert " 1. Player 2 (seat 1)\n 2. North (seat 0), who forfeited\n" in south.get("/text").text
    sees_nothing_more(north, stream)


def test_a_game_whose_only_person_forfeits_is_abandoned(server):
    player = server.create(turn_seconds=1, forfeit_after=1, deal=STACKED).spectator
    assert eventually(lambda: player.view().get("end_reason")) == "deserted"


def test_with_a_clock_a_guest_may_kick_the_host_once_they_have_missed_a_turn(server, replica):
    north, south = server.table(turn_seconds=2, deal=STACKED)
    assert south.post("/kick", {"seat": 0}).problem == (409, "too_early")
    stream = north.through(replica).stream()
    eventually(lambda: south.view()["seats"][0].get("missed_turns") == 1)

    [left] = south.post("/kick", b"seat=0").ok["events"]

    assert (left["kind"], left["reason"], left["player"]) == ("left", "kicked", "basic")
    sees_nothing_more(north, stream)
    south.post("/leave")


def test_with_no_clock_a_person_may_be_kicked_after_two_minutes_on_turn(server):
    def game(seconds):
        deal = Deal(decks=(STACKED["decks"][0],))
        table = table_from(timedelta(seconds=seconds), opponents=("human",), deal=deal).fill()
        return store(server.database_url, table, server)

    (_, patient), (north, south) = game(90), game(150)
    assert (
        patient.post("/kick", {"seat": 0}).problem
        == north.post("/kick", {"seat": 1}).problem
        == (409, "too_early")
    )
    north.move("draw_stock").ok  # half a turn buys no more time
    assert south.post("/kick", {"seat": 0, "version": 4}).problem == (409, "stale_version")

    first = south.post("/kick", {"seat": 0, "version": 5}).ok

    assert [event["kind"] for event in first["events"][:2]] == ["left", "discarded"]
    assert south.post("/kick", {"seat": 0, "version": 5}).ok == first
    for seat in (0, 1, 2):
        assert south.post("/kick", {"seat": seat}).problem == (422, "invalid_request")


def test_before_the_start_only_the_host_kicks_and_the_seat_opens_again(server, replica):
    host = server.create(opponents=["human", "human"])
    guest = server.join(host.invite)
    assert guest.post("/kick", {"seat": 0}).problem == (403, "not_host")
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(guest.through(replica).get, "/text?wait=30")
        assert host.post("/kick", {"seat": 1}).ok["game"]["seats"][1] == host.first["game"]["seats"][1]
    assert waiting.result().problem == (401, "bad_token")
    assert server.join(host.invite).view()["you"]["seat"] == 1
