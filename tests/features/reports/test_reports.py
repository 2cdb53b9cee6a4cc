from functools import partial
from uuid import uuid4

import pytest

from tests.support.accounts import admin, guest, table_of
from tests.support.postgres import sql
from tests.support.together import together


def about(account, status="open"):
    return (
        admin(account.client).get(f"/v1/admin/reports?status={status}&account_id={account.id}").ok["reports"]
    )


def change(server, id, **body):
    return admin(server).ask("PATCH", f"/v1/admin/reports/{id}", body)


def test_a_report_keeps_the_name_as_it_was_and_is_filed_once_while_it_is_open(server, replica):
    me, other = guest(server), guest(server, "Rude")
    body = {"reason": "name", "account_id": other.id, "comment": " Look \x1b[2J "}
    [id] = {
        each.ok["id"]
        for each in together(
            partial(me.through(at).post, "/v1/reports", body) for at in (server, replica) * 2
        )
    }
    other.ask("PATCH", "/v1/me", {"name": "Polite"}).ok
    assert me.post("/v1/reports", body | {"comment": "Look"}).ok == {"id": id}
    later = me.post("/v1/reports", body | {"reason": "Cheating"}).ok["id"]
    first, second = about(other)
    assert first.pop("created_at").endswith("Z")
    assert first == {
        **{"id": id, "status": "open", "reason": "name", "comment": "Look \x1b[2J\nLook"},
        **{
            "evidence": {"name": "Rude", "later_names": ["Polite"]},
            "account_id": other.id,
            "account_erased": False,
            "reporter_id": me.id,
        },
    }
    assert (second["id"], second["evidence"]) == (later, {"name": "Polite"})
    assert id in me.get("/v1/me/export").text and id not in other.get("/v1/me/export").text

    closed = change(server, id, status="closed", note="Renamed").ok
    assert [closed] == about(other, "closed") == [change(replica, id, status="closed").ok]
    assert "Renamed" not in me.get("/v1/me/export").text
    assert me.post("/v1/reports", body).ok["id"] != id
    assert change(server, id, status="open").ok["note"] == "Renamed" and len(about(other)) == 3
    assert change(server, uuid4(), status="closed").problem == (404, "not_found")


def test_a_seat_is_reported_with_whoever_last_had_it_even_after_both_have_left(server):
    host, abuser = server.create(opponents=["human"] * 2), guest(server)
    abuser.join(host.invite, name="Rude")
    host.post("/kick", {"seat": 1}).ok
    assert host.post("/leave").status == 204
    body = {"reason": "name", "game_id": host.id, "seat": 1}
    assert (
        server.post("/v1/reports", body, host.headers).status
        == guest(server).post("/v1/reports", body).status
        == 201
    )
    by_seat, by_account = about(abuser)
    assert (by_seat["evidence"], by_seat["reporter_seat"], by_seat["seat"]) == ({"name": "Rude"}, 0, 1)
    assert "reporter_id" not in by_seat and "reporter_seat" not in by_account

    plain = server.create(name="No account", opponents=["human"], listed=True)
    id = abuser.post("/v1/reports", body | {"game_id": plain.id, "seat": 0}).ok["id"]
    report = change(server, id, status="closed").ok
    assert report["evidence"] == {"name": "No account"} and "account_id" not in report


@pytest.mark.parametrize(
    ("fields", "refused"),
    [
        ({}, "game_id"),
        ({"game_id": "game"}, "seat"),
        ({"account_id": "other", "game_id": "game", "seat": 1}, "game_id"),
        ({"account_id": "me"}, "account_id"),
        ({"game_id": "game", "seat": 0}, "seat"),
        ({"game_id": "game", "seat": 2}, "seat"),
        ({"game_id": "game", "seat": 3}, "seat"),
        ({"account_id": "other", "reason": "ugly"}, "reason"),
        ({"account_id": "other", "comment": "x" * 1001}, "comment"),
    ],
)
def test_a_wrong_report_names_its_field(server, fields, refused):
    me, other = guest(server), guest(server)
    ids = {"me": me.id, "other": other.id, "game": table_of(me, other, opponents=["human", "basic"])[0].id}
    answer = me.post(
        "/v1/reports", {"reason": "other"} | {name: ids.get(each, each) for name, each in fields.items()}
    )
    assert (answer.status, answer.json["errors"][0]["field"]) == (422, refused)


def test_a_seat_token_reports_no_account_and_nobody_reports_what_does_not_exist(server):
    me, seat = guest(server), server.create()
    assert server.post("/v1/reports", {"reason": "name", "account_id": me.id}, seat.headers).problem == (
        401,
        "bad_token",
    )
    for target in ({"account_id": str(uuid4())}, {"game_id": str(uuid4()), "seat": 0}):
        assert me.post("/v1/reports", {"reason": "name", **target}).problem == (404, "not_found")


def test_only_an_open_report_outlasts_its_subject_and_none_names_an_erased_reporter(server):
    me, other = guest(server), guest(server, "Rude")
    body = {"account_id": other.id, "comment": "Rude again"}
    kept, closed = (me.post("/v1/reports", body | {"reason": each}).ok["id"] for each in ("name", "chat"))
    change(server, closed, status="closed").ok
    assert other.ask("DELETE", "/v1/me").status == 204
    [report] = about(other)
    assert (report["id"], report["evidence"], report["account_erased"]) == (kept, {"name": "Rude"}, True)
    assert not sql(server.database_url, "SELECT FROM reports WHERE id = %s", closed)
    assert me.ask("DELETE", "/v1/me").status == 204
    assert report.keys() - about(other)[0].keys() == {"reporter_id", "comment"}
    stripped = change(server, kept, status="closed", note="Rude is gone").text
    assert "Rude" not in stripped and other.id not in stripped
