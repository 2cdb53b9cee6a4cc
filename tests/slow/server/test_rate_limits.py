import re
from contextlib import closing
from dataclasses import replace

import pytest

from tests.support.accounts import ADMIN_KEY, Account, guest
from tests.support.client import play_out
from tests.support.postgres import sql
from tests.support.server import Server

RATES = {f"rate_{what}": "3/hour" for what in ("games", "invite_guesses", "hints", "reviews", "guests")}


@pytest.fixture(scope="module")
def proxied(server):
    with Server(
        server.database_url,
        rate_limits="on",
        admin_keys=ADMIN_KEY,
        trusted_proxies="127.0.0.1, 10.0.0.0/8",
        **RATES,
    ) as proxied:
        yield proxied


def via(*hops):
    return {"X-Forwarded-For": ", ".join(hops)}


def creations(server, peer, chains):
    """The status of a new game for each X-Forwarded-For, sent from one of this machine's addresses."""
    with closing(server.connect()) as connection:
        connection.source_address, statuses = (peer, 0), []
        for hops in chains:
            connection.request("POST", "/v1/games", headers=via(*hops))
            with connection.getresponse() as response:
                response.read()
                statuses.append(response.status)
    return statuses


@pytest.mark.parametrize(("settings", "proxy"), [({}, "127.0.0.1"), ({"behind_proxy": "on"}, "127.0.0.2")])
def test_with_no_proxies_named_one_hop_is_trusted_and_no_client_can_forge_another(server, settings, proxy):
    with Server(server.database_url, rate_limits="on", **RATES, **settings) as behind:
        for client in ("192.0.2.1", "10.0.0.7", "192.168.1.7", "127.0.0.1"):
            forged = [(f"198.51.100.{number}", client) for number in range(4)]
            assert creations(behind, proxy, forged) == [201, 201, 201, 429], client


@pytest.mark.parametrize(
    "settings",
    [{}, {"trusted_proxies": "10.0.0.0/8"}, {"trusted_proxies": "10.0.0.0/8", "behind_proxy": "on"}],
)
def test_any_other_peer_cannot_name_its_address(server, settings):
    peer = "127.0.0.1" if settings else "127.0.0.2"
    with Server(server.database_url, rate_limits="on", **RATES, **settings) as direct:
        assert creations(direct, peer, [(f"192.0.2.{n}",) for n in range(4)]) == [201, 201, 201, 429]


def test_an_address_gets_five_accounts_worth_and_a_refusal_uses_up_neither_count(server, proxied):
    def statuses(account, address, tries):
        return [account.post("/v1/games", {}, via(address)).status for _ in range(tries)]

    *five, sixth = (guest(server).through(proxied) for _ in range(6))
    for account in five:
        assert statuses(account, "192.0.2.60", 8) == [201] * 3 + [429] * 5
    assert statuses(sixth, "192.0.2.60", 3) == [429] * 3
    refused = proxied.post("/v1/games", {}, via("192.0.2.60"))
    assert "from your address: the limit is 15 per" in refused.json["detail"]
    assert statuses(sixth, "192.0.2.61", 4) == [201, 201, 201, 429]


def test_with_no_proxy_trusted_a_forged_header_escapes_no_limit(server):
    with Server(server.database_url, rate_limits="on", trusted_proxies="none", **RATES) as direct:
        answers = [direct.post("/v1/games", {}, via(f"192.0.2.{number}")) for number in range(4)]
    assert [answer.status for answer in answers] == [201, 201, 201, 429]
    assert (
        answers[3].problem == (429, "rate_limited") and 3000 < int(answers[3].headers["Retry-After"]) <= 3600
    )


@pytest.mark.parametrize("client", ["192.0.2.1", "192.0.2.2:{}", "2001:db8::{}", "[2001:db8:1::{}]:443"])
def test_behind_trusted_proxies_each_client_has_its_own_limit_whatever_it_forges(proxied, client):
    forged = [via(f"198.51.100.{number}", client.format(number), "10.1.2.3") for number in range(1, 5)]
    assert [proxied.post("/v1/games", {}, headers).status for headers in forged] == [201, 201, 201, 429]


def test_only_wrong_invites_count_and_past_the_limit_a_right_one_looks_the_same(server, proxied):
    right, guesser = server.create(opponents=["human"]).invite, via("192.0.2.7")
    assert {proxied.get(f"/v1/invites/{right}", guesser).status for _ in range(5)} == {200}
    guesses = [proxied.get("/v1/invites/0000000000", guesser) for _ in range(2)]
    guesses += [proxied.post("/v1/seats", {"invite": invite}, guesser) for invite in ("1111111111", right)]
    assert [answer.status for answer in guesses] == [404, 404, 404, 429]


def test_hints_and_reviews_are_limited_and_moves_are_not(server, proxied):
    player = server.create(rules={"points_to_win": 4}, deal={"seed": "limits"}).through(proxied)
    assert [player.get("/hint").status for _ in range(4)] == [200, 200, 200, 429]
    assert play_out([player])["status"] == "finished"
    assert [player.get(path).status for path in ("/review", "/record") * 2] == [200, 200, 200, 429]


def test_with_api_keys_no_route_creates_a_first_game_without_one(database):
    with Server(database, api_keys="first-key, second-key") as server:
        key = {"Idempotency-Key": "0123456789abcdef"}
        for headers in ({}, {"X-API-Key": ""}, {"X-API-Key": "first"}, {"X-API-Key": "\xe9"}):
            for path in ("/v1/games", "/v1/games/"):
                answer = server.post(path, b"{", headers | key)
                assert answer.problem == (401, "bad_api_key") and answer.headers["WWW-Authenticate"]
        for path in server.get("/openapi.json").json["paths"]:
            target = re.sub(r"{\w+}", "0" * 32, path)
            assert min(server.post(target, body).status for body in ({}, {"invite": "0" * 10})) >= 400
        assert sql(database, "SELECT FROM events UNION ALL SELECT FROM accounts") == []

        made = server.post("/v1/accounts", {}, {"X-API-Key": "first-key"}).ok
        account = Account(server, made["account"]["id"], made["token"])
        assert account.another_device().create().view()["status"] == "playing"

        host = server.seated(
            server.post("/v1/games", {"opponents": ["human"]}, {"X-API-Key": "second-key"}).ok
        )

        play_out([host, server.join(host.invite)])
        assert host.post("/rematch").status == 200


def test_only_a_game_that_is_made_counts_so_a_repeat_always_gets_its_answer(proxied):
    headers, body = (
        via("192.0.2.8") | {"Idempotency-Key": "a key that is resent"},
        {"rules": {"points_to_win": 1}},
    )
    assert {proxied.post("/v1/games", {"nmae": 1}, headers).status for _ in range(4)} == {422}
    player = proxied.seated(proxied.post("/v1/games", body, headers).ok)
    play_out([player])
    rematch = f"/v1/games/{player.id}/rematch", None, headers | player.headers
    assert len({proxied.post(*rematch).ok["token"] for _ in range(4)}) == 1
    assert [proxied.post("/v1/games", {}, via("192.0.2.8")).status for _ in range(2)] == [201, 429]
    assert proxied.post("/v1/games", body, headers).ok["token"] == player.token
    assert proxied.post(*rematch).status == 200


def test_api_keys_cannot_be_guessed_at_speed(server):
    with Server(server.database_url, api_keys="right", rate_limits="on", **RATES) as keyed:
        keys = ("right", "a", "b", "c", "right")
        statuses = [keyed.post("/v1/games", {}, {"X-API-Key": key}).status for key in keys]
    assert statuses == [201, 401, 401, 401, 429]


def test_an_account_has_its_own_limits_at_any_address(server, proxied):
    one, other = (guest(server).through(proxied) for _ in range(2))
    statuses = [one.post("/v1/games", {}, via(f"192.0.2.2{number}")).status for number in range(4)]
    assert statuses == [201, 201, 201, 429]
    assert one.ask("PUT", "/v1/me/match").problem == (429, "rate_limited")
    assert other.post("/v1/games", {}, via("192.0.2.20")).status == 201
    player = one.through(server).create(deal={"seed": "limits"}).through(proxied)
    tokens = (player.token, player.first["token"]) * 2
    assert [replace(player, token=token).get("/hint").status for token in tokens] == [200, 200, 200, 429]


def test_making_guests_and_guessing_count_by_address_too(server, proxied):
    here = via("192.0.2.30")
    made = [proxied.post("/v1/accounts", {}, here | guest(server).headers) for _ in range(4)]
    assert [answer.status for answer in made] == [201, 201, 201, 429]
    guesses = [proxied.get("/v1/invites/0000000000", here | guest(server).headers) for _ in range(4)]
    assert [answer.status for answer in guesses] == [404, 404, 404, 429]
    guesser = guest(server).headers
    guesses = [proxied.get("/v1/invites/0000000000", via(f"192.0.2.4{n}") | guesser) for n in range(4)]
    assert [answer.status for answer in guesses] == [404, 404, 404, 429]


def test_link_codes_and_admin_keys_cannot_be_guessed_at_speed(server, proxied):
    here, right = via("192.0.2.50"), guest(server).post("/v1/me/link-codes").ok["code"]
    codes = ("0" * 10, "1" * 10, "2" * 10, right)
    assert [proxied.post("/v1/accounts/link", {"code": code}, here).status for code in codes] == [404] * 3 + [
        429
    ]
    keys = ({"Authorization": f"Bearer {key}"} for key in (ADMIN_KEY, "a", "b", "c", ADMIN_KEY))
    assert [proxied.get("/v1/admin/accounts", here | key).status for key in keys] == [200, 401, 401, 401, 429]
