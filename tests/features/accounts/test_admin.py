import json
from datetime import datetime, timedelta
from urllib.parse import quote
from uuid import uuid4

from tests.support.accounts import ADMIN_KEY, admin, guest, table_of, with_seat_token
from tests.support.client import play_out
from tests.support.spec import SCHEMAS, check
from tests.support.table import STACKED


def listed(server, things, query):
    found, cursor = [], ""
    while cursor is not None:
        page = admin(server).get(f"/v1/admin/{things}?limit=2&{query}&cursor={cursor}").ok
        check(page, SCHEMAS["GamePage" if things == "games" else "AccountPage"])
        found, cursor = found + page[things], page.get("next")
    return found


def ban(server, account, banned=True):
    return admin(server).ask("PATCH", f"/v1/admin/accounts/{account.id}", {"banned": banned}).ok


def test_support_finds_a_players_games_as_a_spectator_sees_them(server, replica):
    me = guest(server)
    games = {
        "waiting": me.create(opponents=["human"]),
        "abandoned": me.create(),
        "finished": me.create(rules={"points_to_win": 1}),
        "playing": table_of(me, guest(server))[0],
    }
    play_out([games["finished"]])
    abandoned = admin(replica).post(f"/v1/admin/games/{games['abandoned'].id}/abandon").ok
    views = {status: game.spectator.view() for status, game in games.items()}
    assert abandoned == views["abandoned"] and abandoned["end_reason"] == "operator"
    assert admin(server).post(f"/v1/admin/games/{abandoned['id']}/abandon").problem == (
        409,
        "game_not_running",
    )

    def found(query=""):
        return listed(replica, "games", f"account_id={me.id.upper()}&{query}")

    assert found() == list(views.values())[::-1]
    assert all(found(f"status={status}") == [view] for status, view in views.items())
    assert found("status=active") == [views["playing"], views["waiting"]]
    assert found("status=ended") == found("ended_after=2020-01-01") == [views["finished"], views["abandoned"]]
    ended = datetime.fromisoformat(views["finished"]["updated_at"])
    elsewhere = (ended + timedelta(hours=2)).replace(tzinfo=None).isoformat()
    for time in (views["finished"]["updated_at"], f"{elsewhere}+02:00", quote(f"{elsewhere}+02:00")):
        assert found(f"ended_after={time}") == [views["abandoned"]]
    assert listed(server, "games", f"ended_after={views['finished']['updated_at']}") == [views["abandoned"]]


def test_accounts_are_found_by_how_their_name_begins_and_a_wildcard_is_just_text(server):
    prefix = uuid4().hex[:8]
    made = [guest(server, f"{prefix}{rest}") for rest in ("Straße", "STRASSE 2", "strasse 🂡", "%", "x")]

    def found(name):
        return [each["id"] for each in listed(server, "accounts", f"name={quote(prefix + name)}")]

    assert found("straß") == [each.id for each in made[2::-1]]
    assert (found("%"), found("_"), len(found(""))) == ([made[3].id], [], 5)
    assert listed(server, "accounts", "subject=nobody") == []


def test_a_ban_takes_an_account_out_of_its_games_and_stops_all_its_tokens_until_it_is_lifted(server, replica):
    me = guest(replica)
    finished = me.create(rules={"points_to_win": 1})
    play_out([finished])
    mine, theirs = table_of(me, guest(server), deal=STACKED)
    mine.move("draw_stock").ok
    stream = mine.stream()
    stream.next()
    code = me.post("/v1/me/link-codes").ok["code"]

    assert ban(server, me)["banned"] is admin(replica).get(f"/v1/admin/accounts/{me.id}").ok["banned"] is True
    assert list(stream) == []
    assert theirs.view()["seats"][0]["player"] == "basic"
    refused = [each.move("discard", card="2C") for each in (mine, with_seat_token(mine))]
    refused += [with_seat_token(finished).post("/rematch"), server.post("/v1/accounts/link", {"code": code})]
    assert {answer.problem for answer in refused} == {(403, "banned")}

    friend = guest(server)
    guest(server).create(opponents=["human", "human"], invited=[me.id, friend.id])
    friend.notifications_until("invited")

    assert ban(server, me, False)["banned"] is False
    assert "invited" not in [each["kind"] for each in me.notifications()]
    assert "you" not in mine.view() and with_seat_token(finished).post("/rematch").status == 200
    ban(server, me)
    assert me.ask("DELETE", "/v1/me").status == 204 and server.get(f"/v1/accounts/{me.id}").status == 404


def test_each_change_is_logged_without_a_name_or_the_key_and_a_refused_one_is_not(server):
    me, operator = guest(server), admin(server)
    game = me.create()
    for _ in range(2):
        operator.post(f"/v1/admin/games/{game.id}/abandon")
    operator.ask("DELETE", f"/v1/admin/games/{game.id}/names")
    operator.ask("PATCH", f"/v1/admin/accounts/{me.id}", {"name": "A politer name", "banned": True}).ok
    assert [operator.ask("DELETE", f"/v1/admin/accounts/{me.id}").status for _ in range(2)] == [204, 404]
    lines = [json.loads(line) for line in server.log.splitlines() if game.id in line or me.id in line]
    actions = [line["action"] for line in lines if line["message"] == "admin change"]
    assert actions == ["abandon_game", "erase_names", "rename_account", "ban_account", "erase_account"]
    assert ADMIN_KEY not in server.log and "politer" not in server.log
