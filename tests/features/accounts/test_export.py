import re

from tests.support.accounts import admin, guest, table_of
from tests.support.outbox import wait_until_consumed
from tests.support.table import STACKED
from thirty_one.bootstrap import FEATURES


def test_an_export_has_every_feature_and_no_secret(server, replica):
    me, other = guest(server, "Zoë"), guest(server, "Bo")
    mine, _ = table_of(me, other, deal=STACKED, name="Zoë at the table")
    invitation = other.create(opponents=["human"] * 2, invited=[me.id])
    me.join(invitation.invite, name="Briefly").post("/leave")
    wait_until_consumed(server.database_url)

    answer = me.through(replica).get("/v1/me/export")
    export = answer.ok
    assert list(export) == [feature.name for feature in FEATURES]
    [account] = export["accounts"]["accounts"]
    assert {name: account[name] for name in ("id", "name", "created_at")}.items() <= me.get(
        "/v1/me"
    ).ok.items()
    seats = [(each["game_id"], each["name"], each["has_left"]) for each in export["games"]["seats"]]
    assert seats == [(mine.id, "Zoë at the table", False), (invitation.id, "Briefly", True)]
    assert export["games"]["seats"][0]["game"] == mine.spectator.view()
    assert [each["from_account_id"] for each in export["invitations"]["received"]] == [other.id]
    kinds = [each["kind"] for each in export["notifications"]["notifications"]]
    assert kinds == [each["kind"] for each in me.notifications()] != []
    assert not re.search('t31|null|"seed"|"QS"|"6H"|"4D"', answer.text)
    assert admin(server).get(f"/v1/admin/accounts/{me.id}/export").ok == export
