from functools import partial
from uuid import uuid4

import pytest

from tests.support.accounts import guest, table_of, with_seat_token
from tests.support.client import play_out
from tests.support.outbox import wait_until_consumed
from tests.support.postgres import sql
from tests.support.together import together

EITHER_WAY = pytest.mark.parametrize("order", [1, -1], ids=["by the host", "of the host"])


def block(one, other, order):
    blocker, blocked = (one, other)[::order]
    blocker.block(blocked)
    return partial(blocker.ask, "DELETE", f"/v1/me/blocks/{blocked.id}")


def kinds(account):
    wait_until_consumed(account.client.database_url)
    return [each["kind"] for each in account.notifications()]


def test_blocks_are_listed_newest_first_and_every_write_can_be_repeated(server, replica):
    me, others = guest(server), [guest(server, name) for name in ("East", "South", "West")]
    for each in (*others, others[0]):
        me.block(each)
    first = me.through(replica).get("/v1/me/blocks?limit=2").ok
    assert first["blocks"] == [
        {"account_id": others[2].id, "name": "West"},
        {"account_id": others[1].id, "name": "South"},
    ]
    assert me.get(f"/v1/me/blocks?cursor={first['next']}").ok == {
        "blocks": [{"account_id": others[0].id, "name": "East"}]
    }
    assert others[0].get("/v1/me/blocks").ok == {"blocks": []}
    assert [me.ask("DELETE", f"/v1/me/blocks/{others[1].id}").status for _ in range(2)] == [204, 204]
    assert others[2].ask("DELETE", "/v1/me").status == 204
    assert [each["name"] for each in me.get("/v1/me/blocks").ok["blocks"]] == ["East"]
    assert me.ask("PUT", f"/v1/me/blocks/{me.id}").problem == (422, "invalid_request")
    assert me.ask("PUT", f"/v1/me/blocks/{uuid4()}").problem == (404, "not_found")


def test_the_500th_block_is_the_last_even_at_once_and_blocks_that_cross_all_succeed(server, replica):
    me, others = guest(server), [guest(replica) for _ in range(6)]
    sql(
        server.database_url,
        "INSERT INTO blocks SELECT %s, gen_random_uuid() FROM generate_series(1, 498)",
        me.id,
    )
    mine = [partial(me.ask, "PUT", f"/v1/me/blocks/{each.id}") for each in others]
    answers = together([*mine, *(partial(each.block, me) for each in others)])[:6]
    assert sorted(each.status for each in answers) == [204] * 2 + [409] * 4
    assert [each().status for each in mine] == [each.status for each in answers]
    assert {each.problem for each in answers if each.status == 409} == {(409, "limit_reached")}


@EITHER_WAY
def test_neither_finds_or_joins_the_others_table_even_if_invited_before(server, replica, order):
    host, other, third = guest(server), guest(replica), guest(replica)
    table = host.create(opponents=["human"] * 2, listed=True, invited=[other.id])
    lift = block(host, other, order)

    def sees(account):
        return table.id in [each["id"] for each in account.get("/v1/games").ok["games"]]

    assert [sees(each) for each in (host, other, third)] == [True, False, True]
    for ask in (
        lambda invite: other.get(f"/v1/invites/{invite}"),
        lambda invite: other.post("/v1/seats", {"invite": invite}),
    ):
        assert (
            ask(table.invite).problem == (404, "not_found") and ask(table.invite).json == ask("0" * 10).json
        )
    assert lift().status == 204 and sees(other)
    other.join(table.invite)
    block(host, other, order)
    assert other.join(table.invite).view()["you"]["seat"] == 1  # a seat that is taken stays


@EITHER_WAY
def test_a_running_game_goes_on_but_its_rematch_goes_nowhere(server, replica, order):
    host, other, third = guest(server), guest(replica), guest(replica)
    players = table_of(host, other, third, rules={"points_to_win": 1})
    block(host, other, order)
    assert play_out(players)["status"] == "finished"
    players[0].post("/rematch").ok
    for player in (players[1], with_seat_token(players[1])):
        assert player.post("/rematch").problem == (404, "not_found")
    players[2].post("/rematch").ok
    assert "rematch_offered" not in kinds(other)
    assert third.notifications_until("rematch_offered")[-1]["from_account_id"] == host.id


@pytest.mark.parametrize("why", ["block", "setting"])
def test_an_invitation_that_is_held_back_looks_usual_to_its_sender_and_leaves_no_trace(server, why):
    sender, closed, usual = guest(server), guest(server), guest(server)
    if why == "block":
        closed.block(sender)
    else:
        closed.ask("PATCH", "/v1/me", {"invitations_from": "Friends"}).ok
    table = sender.create(opponents=["human"] * 2, invited=[closed.id, usual.id])
    assert (kinds(closed), kinds(usual)) == ([], ["invited"])
    assert table.id not in closed.get("/v1/me/export").text
    export = sender.get("/v1/me/export").ok
    one, other = ({**each, "account_id": ""} for each in export["invitations"]["sent"])
    assert one == other and export["blocks"] == {"blocks": []}
    assert len(closed.get("/v1/me/export").ok["blocks"]["blocks"]) == (why == "block")
