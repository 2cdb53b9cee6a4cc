from tests.support.accounts import ADMIN_KEY, admin, guest, table_of, with_seat_token
from tests.support.client import play_out
from tests.support.server import Server

SHORT = {"rules": {"points_to_win": 1}}


def test_a_strict_server_makes_no_guests_seats_only_accounts_and_has_no_admin_routes(server):
    """The accounts and games here are from before these settings."""
    me, code = guest(server, "North"), guest(server).post("/v1/me/link-codes").ok["code"]
    plain, bound = server.table(**SHORT), table_of(me, guest(server), name="An alias", **SHORT)
    play_out(bound)
    strict_issuer = f"{server.address}/no-provider-here"
    settings = {"guests": "off", "sign_in": "required", "oidc_issuer": strict_issuer, "oidc_audience": "x"}
    with Server(server.database_url, **settings) as strict:
        me = me.through(strict)
        refused = strict.post("/v1/accounts"), strict.post("/v1/accounts/link", {"code": code})
        assert {each.problem for each in (*refused, me.post("/v1/me/link-codes"))} == {(403, "guests_off")}

        host = me.create(opponents=["human"], name="An alias")
        rematch = with_seat_token(bound[0]).through(strict).post("/rematch").ok["game"]
        assert host.view()["seats"][0]["name"] == rematch["seats"][0]["name"] == "North"
        plain = [each.through(strict) for each in plain]
        assert play_out(plain)["status"] == "finished"
        refused = strict.post("/v1/games"), strict.post("/v1/seats", {"invite": host.invite})
        assert {each.problem for each in (*refused, plain[0].post("/rematch"))} == {(401, "bad_token")}

        unknown = strict.get("/v1/no-such-route", {"Authorization": f"Bearer {ADMIN_KEY}"})
        assert admin(strict).get("/v1/admin/games").json == unknown.json
