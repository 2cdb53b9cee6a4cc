"""Declining a rematch, and offering another."""

from functools import partial
from random import Random

import pytest

from tests.support.client import play_out
from tests.support.postgres import sql
from tests.support.together import together
from thirty_one.engine.record import read_record
from thirty_one.engine.verify import verify


def finished(server, people=3):
    players = server.table(people, rules={"points_to_win": 1})
    play_out(players)
    return players


def offer(player, **body):
    return player.client.seated(player.post("/rematch", body).ok)


def decline(player, rematch_id):
    return player.ask("DELETE", f"/rematch/{rematch_id}")


def test_one_offers_and_withdraws_another_offers_a_third_declines_and_two_play(server, replica):
    a, b, c = finished(server)
    first = offer(a)
    assert decline(a, first.id).status == decline(a, first.id).status == 204
    assert first.spectator.view()["status"] == "abandoned"
    for late in (a.post("/rematch"), b.post("/rematch")):
        assert late.problem == (409, "game_not_running") and "`replaces`" in late.json["detail"]
    assert f"Rematch: {first.id}" in b.get("/text").text

    second = offer(b.through(replica), replaces=first.id.upper(), first_dealer=2)
    assert offer(b, replaces=first.id).token == second.token
    assert decline(c, second.id).status == 204
    assert c.post("/rematch").problem == (409, "already_started")
    again = offer(a, replaces=first.id)

    game = again.view()
    assert (game["id"], game["status"], c.view()["rematch"]["id"]) == (second.id, "playing", second.id)
    assert [(seat["player"], seat["out"]) for seat in game["seats"]] == [("human", False)] * 2 + [
        ("closed", True)
    ]
    assert next(event["dealer"] for event in again.events() if event["kind"] == "dealt") == 1
    assert decline(c, second.id).status == decline(c, first.id).status == 204
    assert (
        decline(a, second.id).problem
        == a.post("/rematch", {"replaces": second.id}).problem
        == (409, "already_started")
    )
    assert [each["seat"] for each in play_out([again, second])["standings"]] in ([0, 1], [1, 0])
    for player in (first.spectator, again):
        verify(read_record(player.get("/record").body))


def test_the_last_answer_starts_the_rematch_or_ends_it_if_too_few_remain(server):
    a, b, c = finished(server)
    rematch, _ = offer(a, first_dealer=0), offer(b)
    decline(c, rematch.id)
    assert (rematch.view()["status"], rematch.events()[0]["first_dealer"]) == ("playing", 0)

    a, b, c = finished(server)
    rematch, seated = offer(a), offer(b)
    decline(b, rematch.id)
    assert (rematch.view()["status"], seated.get().problem) == ("waiting", (401, "bad_token"))
    assert b.post("/rematch").problem == (409, "already_started")
    decline(c, rematch.id)
    assert rematch.view()["end_reason"] == "deserted"


def test_only_a_rematch_of_this_game_can_be_declined_or_replaced_and_not_while_it_waits(server):
    (a, b), other = finished(server, 2), server.create()
    assert a.post("/rematch", {"first_dealer": 2}).problem == (422, "invalid_request")
    rematch = offer(a)
    assert decline(b, other.id).problem == decline(b, "nonsense").problem == (404, "not_found")
    assert b.post("/rematch", {"replaces": other.id}).problem == (422, "invalid_request")
    assert b.post("/rematch", {"replaces": rematch.id}).problem == (409, "game_not_over")
    assert other.view()["status"] == "playing" and rematch.view()["status"] == "waiting"


@pytest.mark.parametrize("seed", range(3))
def test_races_never_leave_two_live_rematches(server, replica, seed):
    players, chance = finished(server), Random(seed)
    [(since,)] = sql(server.database_url, "SELECT now()")
    latest = offer(players[0]).id
    decline(players[0], latest)
    for _ in range(6):
        calls = []
        for player in (each.through(via) for each in players for via in (server, replica)):
            calls.append(partial(player.post, "/rematch", {"replaces": latest}))
            calls.append(chance.choice((partial(player.post, "/rematch"), partial(decline, player, latest))))
        # Two of the three, so that some offers are still waiting afterwards.
        answers = together(calls[4:] if chance.random() < 0.8 else calls)
        assert {answer.status for answer in answers} <= {200, 204, 401, 409}
        offered = [event["game_id"] for event in players[0].events() if event["kind"] == "rematch_offered"]
        created = sql(
            server.database_url, "SELECT id::text, ended_at FROM games WHERE created_at > %s", since
        )
        assert {game_id for game_id, _ in created} == set(offered)
        assert [game_id for game_id, ended_at in created if not ended_at] in ([], offered[-1:])
        latest = offered[-1]
        if chance.random() < 0.7:
            together(partial(decline, player, latest) for player in players[1:])
    assert len(offered) > 1
