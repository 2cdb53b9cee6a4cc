"""Signing in with a provider: first a real one, then a key server for the tokens that it would not issue."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from uuid import uuid4

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.accounts import ADMIN_KEY, Account, admin, guest, table_of, with_seat_token
from tests.support.client import play_out
from tests.support.key_server import AUDIENCE, KeyServer, compact, signed_in
from tests.support.patched import patched
from tests.support.postgres import sql
from tests.support.provider import Provider
from tests.support.receiver import Receiver
from tests.support.server import Server
from tests.support.together import together
from tests.support.waiting import eventually

REFUSED, UNAVAILABLE = (401, "bad_token"), (503, "sign_in_unavailable")
DISCOVERY = "/.well-known/openid-configuration"
# No background job pauses for more than half a second.
_SHORT_SLEEP = "lambda seconds, sleep=gevent.sleep: sleep(min(seconds, 0.5))"
HURRIED = (
    *patched("infra.jobs", gevent=f"__import__('types').SimpleNamespace(sleep={_SHORT_SLEEP})"),
    "serve",
)


@contextmanager
def two_servers(url, **settings):
    with Server(url, **settings) as one, Server(url, **settings) as other:
        yield one, other


@pytest.fixture(scope="module")
def provider():
    with Provider() as provider:
        yield provider


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(scope="module")
def servers(postgres, provider, receiver):
    settings = {"admin_keys": ADMIN_KEY, **provider.settings, **receiver.settings}
    with two_servers(postgres.new_database(), command=HURRIED, **settings) as servers:
        yield servers


@pytest.fixture(scope="module")
def _key_server():
    with KeyServer() as key_server:
        yield key_server


@pytest.fixture(scope="module")
def strict_servers(postgres, _key_server):
    """They trust the key server, and seat nobody else."""
    settings = {"sign_in": "required", "guests": "off", **_key_server.settings}
    with two_servers(postgres.new_database(), **settings) as servers:
        yield servers


@pytest.fixture
def keys(_key_server, strict_servers):
    """The key server. Whatever the last test published, the servers have its usual keys."""
    _key_server.reset()
    fetch_again(strict_servers, _key_server)
    return _key_server


def me(server, token):
    return Account(server, "", token).get("/v1/me")


def allow_fetches(server):
    """As after a quiet spell."""
    eventually(lambda: not sql(server.database_url, "SELECT FROM provider_keys WHERE fetching_until > now()"))
    sql(server.database_url, "UPDATE provider_keys SET next_fetch_at = '-infinity'")


def with_unknown_key(key_server):
    return key_server.sign(key_server.claims("nobody"), kid=str(uuid4()))


def fetch_again(servers, key_server):
    """Returns each server's answer to the unknown key that made it look."""
    allow_fetches(servers[0])
    return [me(server, with_unknown_key(key_server)).problem for server in servers]


def test_the_first_jwt_makes_the_account_once_and_later_ones_find_it(servers, provider):
    token = provider.id_token("first", name="  Zoe\u0308 ")
    made = [each.ok for each in together(partial(me, server, token) for server in servers * 4)]
    assert made == [made[0]] * 8
    assert me(servers[1], provider.id_token("first", name="Renamed there")).ok == made[0]
    assert me(servers[1], provider.id_token("First", name="Zoë")).ok["id"] != made[0]["id"]
    [found] = admin(servers[0]).get("/v1/admin/accounts?subject=first").ok["accounts"]
    assert found["id"] == made[0]["id"]
    assert me(servers[0], provider.id_token("first", client_id="another-app")).problem == REFUSED


def test_no_claim_becomes_a_name(servers, provider):
    claims = dict.fromkeys(("name", "nickname", "preferred_username", "email"), "a.reader@example.com")
    token = provider.id_token(str(uuid4()), **claims)
    assert re.fullmatch(r"Player \d{4}", me(servers[0], token).ok["name"])


def test_a_game_is_played_by_jwt_and_its_webhooks_have_the_subject(servers, provider, receiver):
    ann, bo = signed_in(servers[0], provider.id_token("idp|ann")), guest(servers[1], "Bo")
    host, other = table_of(ann, bo, rules={"points_to_win": 1})
    host.token = provider.id_token("idp|ann")  # as after a refresh
    game = play_out([host.through(servers[1]), other.through(servers[0])])
    assert game["status"] == "finished"
    assert [(seat["name"], seat["account_id"]) for seat in game["seats"]] == [
        (ann.get("/v1/me").ok["name"], ann.id),
        ("Bo", bo.id),
    ]
    assert [each["id"] for each in ann.games("?status=ended")] == [game["id"]]

    def told():
        ended = [each["data"] for each in receiver.received("game_ended")]
        subjects = {
            each["account_id"]: each.get("subject") for each in ended if each["game_id"] == game["id"]
        }
        return len(subjects) == 2 and subjects

    assert eventually(told) == {ann.id: "idp|ann", bo.id: None}
    assert not any(secret in server.log for server in servers for secret in ("idp|ann", ann.token))


def test_an_account_of_the_provider_gets_no_link_code(servers, provider):
    account = signed_in(servers[0], provider.id_token("no codes"))
    assert account.post("/v1/me/link-codes").problem == (403, "not_a_guest")


def test_a_new_key_works_at_once_and_the_withdrawn_one_stops(servers, provider):
    old = signed_in(servers[0], provider.id_token("rotating"))
    assert me(servers[1], old.token).ok["id"] == old.id
    provider.rotate_key()
    allow_fetches(servers[0])
    new = provider.id_token("rotating")
    assert me(servers[0], new).ok["id"] == old.id
    assert me(servers[0], old.token).problem == REFUSED
    eventually(lambda: me(servers[1], old.token).status == 401)
    assert me(servers[1], new).ok["id"] == old.id


def test_a_withdrawn_key_stops_with_no_new_one_seen_also_in_a_cached_game_and_a_stream(servers, provider):
    account = signed_in(servers[0], provider.id_token("withdrawn"))
    player, _ = table_of(account, guest(servers[0]), deal={"seed": "withdrawn"})
    move = player.view()["legal_moves"][0]
    with closing(player.through(servers[1]).stream()) as stream:
        stream.next()
        provider.rotate_key()
        allow_fetches(servers[0])
        sql(servers[0].database_url, "UPDATE provider_keys SET fetched_at = now() - interval '301 seconds'")
        eventually(lambda: all(me(server, account.token).status == 401 for server in servers))
        assert player.post("/moves", move).problem == REFUSED
        with_seat_token(player).post("/moves", move).ok
        assert next(iter(stream), None) is None


def test_in_an_outage_known_keys_work_and_an_unknown_one_is_503(servers, provider):
    account, url = signed_in(servers[0], provider.id_token("outage")), servers[0].database_url
    newcomer = provider.id_token("first seen in the outage")
    provider.rotate_key()
    unknown = provider.id_token("outage")
    provider.stop()
    try:
        allow_fetches(servers[0])
        sql(url, "UPDATE provider_keys SET fetched_at = now() - interval '1 day'")
        eventually(lambda: any("keys cannot be fetched" in server.log for server in servers))
        with Server(url, **provider.settings) as started_meanwhile:
            for server in (started_meanwhile, *servers):
                assert me(server, account.token).ok["id"] == account.id
                assert me(server, newcomer).ok["id"] != account.id
                answer = me(server, unknown)
                assert answer.problem == UNAVAILABLE and answer.headers["Retry-After"]
                assert server.get("/readyz").status == 200
    finally:
        provider.start()
        allow_fetches(servers[0])
    assert [me(server, unknown).ok["id"] for server in servers] == [account.id] * 2


def test_without_a_provider_a_jwt_is_refused_on_create_too(server, provider):
    stranger = Account(server, "", provider.id_token("stranger"))
    assert stranger.post("/v1/games", {}).problem == stranger.get("/v1/me").problem == REFUSED


def test_locking_out_refuses_every_older_jwt_but_the_callers(servers, provider):
    lost, kept = (signed_in(server, provider.id_token("owner", jti=str(uuid4()))) for server in servers)
    assert lost.token != kept.token
    cached = table_of(lost, guest(servers[0]))[0]
    cached.move("draw_stock").ok
    with ThreadPoolExecutor() as threads:
        lost.ask("PUT", "/v1/me/match", {"seats": 5}).ok
        waiting = threads.submit(lost.get, "/v1/me/match?wait=50")
        eventually(lambda: servers[0].metric("thirty_one_waiters") == 1)
        assert kept.ask("DELETE", "/v1/me/tokens").status == kept.ask("DELETE", "/v1/me/tokens").status == 204
        assert kept.get("/v1/me/match").problem == (404, "not_found")
        kept.ask("DELETE", "/v1/me/match")
        assert waiting.result().problem == REFUSED
    refused = [cached.post("/moves", {"kind": "discard", "card": "AS"}), lost.post("/v1/games", {})]
    refused += [lost.ask("DELETE", path) for path in ("/v1/me/tokens", "/v1/me")]
    assert [each.problem for each in refused] == [REFUSED] * 4
    assert kept.in_game(cached.id).view()["legal_moves"]
    eventually(lambda: me(servers[0], provider.id_token("owner")).status == 200)  # `iat` is in whole seconds


def test_every_asymmetric_algorithm_works(strict_servers, keys):
    kinds = {f"{scheme}{bits}": "rsa" for scheme in ("RS", "PS") for bits in (256, 384, 512)}
    kinds |= {"ES256": "p256", "ES384": "p384", "ES512": "p521", "EdDSA": "ed"}
    claims = keys.claims("any key", aud=["another", AUDIENCE], iat=int(time.time()) + 30)
    tokens = [keys.sign(claims, algorithm, key_id) for algorithm, key_id in kinds.items()]
    tokens.append(compact({"alg": "EdDSA"}, claims, "EdDSA", keys.private_keys["ed"]))  # it names no key
    assert len({me(server, token).ok["id"] for token in tokens for server in strict_servers}) == 1


def bad_tokens(keys):
    good, now = keys.claims("refused"), time.time()
    public = keys.private_keys["rsa"].public_key()
    yield "expired", keys.token("refused", iat=now - 100, exp=now - 1)
    for claim in ("iat", "nbf"):
        yield f"{claim} to come", keys.token("refused", **{claim: now + 3000})
    for algorithm in ("none", "None", "ES256"):
        yield f"unsigned, as {algorithm}", compact({"alg": algorithm, "kid": "p256"}, good, "none", None)
    for what, secret in {
        "a word": b"secret",
        "the public key": public.public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo),
        "the public key in DER": public.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo),
        "the JWK": json.dumps(keys.public_jwk("rsa")).encode(),
    }.items():
        for algorithm in ("HS256", "RS256"):
            yield f"{what} as {algorithm}", compact({"alg": algorithm, "kid": "rsa"}, good, "HS256", secret)
    own = ec.generate_private_key(ec.SECP256R1())
    own_jwk = jwt.get_algorithm_by_name("ES256").to_jwk(own.public_key(), as_dict=True)
    for header in ({"kid": "p256"}, {}, {"jwk": own_jwk}, {"jku": f"{keys.issuer}/own"}):
        yield f"a key of its own, {list(header)}", compact({"alg": "ES256", **header}, good, "ES256", own)
    yield "altered", ".".join([*keys.token("other").split(".")[:2], keys.sign(good).split(".")[2]])
    for key_id in ("rsa", "p384", "ed"):
        yield f"naming the key {key_id}", keys.sign(good, kid=key_id)
    for claim in good:
        yield f"no {claim}", keys.sign({name: good[name] for name in good if name != claim})
    no_text = (None, 7, True, [], [7], {}, {AUDIENCE: 1}, "", "\0", "\ud800")
    no_time = ("soon", [], {}, [1], float("nan"), float("inf"), -float("inf"), 10**400)
    for claim, values in {
        "iss": (*no_text, f"{keys.issuer}/", keys.issuer[:-1], [keys.issuer]),
        "aud": (*no_text, "another", AUDIENCE[:-1], ["another"], [[AUDIENCE]]),
        "sub": (*no_text, "x" * 256),
        "exp": (*no_time, None, True, -1),
        "iat": (*no_time, None, -1e18, -1e11),
        "nbf": no_time,
    }.items():
        for value in values:
            yield f"{claim} of {value!a:.40}", keys.sign(good | {claim: value})
    for payload in (b"[]", b"7", b"null", b"{", b"\xff", b"[" * 4000, b'{"exp":%b}' % (b"9" * 5000)):
        yield f"claims of {payload!a:.40}", keys.sign(payload)
    for field in ("alg", "kid", "crit"):
        for value in no_text:
            yield f"{field} of {value!a}", keys.sign(good, **{field: value})
    yield "a detached payload", keys.sign(good, b64=False, crit=["b64"])
    for header in (b"{ }", b"{ no", b'{"\xff', b'{"a":' * 1100):
        yield f"a header of {header!a:.40}", compact(header, good, "ES256", keys.private_keys["p256"])
    logout = {"events": {"http://schemas.openid.net/event/backchannel-logout": {}}}
    yield "a logout token", keys.sign(good | logout, typ="logout+jwt")
    yield "cut short", keys.sign(good)[:-3]


def test_a_bad_token_is_401_and_makes_no_account(strict_servers, keys):
    server = strict_servers[0]
    answers = {what: Account(server, "", token).get("/v1/games") for what, token in bad_tokens(keys)}
    assert {what: answer.status for what, answer in answers.items() if answer.status != 401} == {}
    assert {answer.problem for answer in answers.values()} == {REFUSED}
    assert "/own" not in keys.asked
    assert sql(server.database_url, "SELECT FROM identities WHERE subject = 'refused'") == []
    me(server, keys.token("refused")).ok


@pytest.mark.parametrize("claims", [{"is_anonymous": True}, {"firebase": {"sign_in_provider": "anonymous"}}])
def test_a_providers_anonymous_user_is_a_guest(strict_servers, keys, claims, database):
    token = keys.token("anonymous", **claims)
    assert Account(strict_servers[0], "", token).post("/v1/games", {}).problem == (403, "guests_off")
    assert not sql(strict_servers[0].database_url, "SELECT FROM identities WHERE subject = 'anonymous'")
    me(
        strict_servers[0], keys.token("known", is_anonymous=False, firebase={"sign_in_provider": "apple.com"})
    ).ok
    with Server(database, **keys.settings) as with_guests:
        me(with_guests, token).ok


def test_a_published_key_that_is_unfit_signs_nothing_and_spoils_no_other(strict_servers, keys):
    good, kind = keys.public_jwk("rsa"), jwt.get_algorithm_by_name("RS256")
    unfit = [
        good | {"use": "enc"},
        good | {"alg": "PS256"},
        kind.to_jwk(keys.private_keys["rsa"], as_dict=True),  # anyone could sign with it
        {"kty": "oct", "k": "c2VjcmV0"},
        {},
        *(good | {field: value} for field in ("kty", "n", "e") for value in (None, 7, "", "!", [], {})),
    ]
    keys.documents["/keys"] = {"keys": [*(key | {"kid": str(id)} for id, key in enumerate(unfit)), good]}
    fetch_again(strict_servers, keys)
    tokens = [keys.sign(keys.claims("unfit"), "RS256", "rsa", kid=str(id)) for id in range(len(unfit))]
    assert [me(strict_servers[0], token).status for token in tokens] == [401] * len(unfit)
    me(strict_servers[0], keys.sign(keys.claims("unfit"), "RS256", "rsa")).ok


@pytest.mark.parametrize(
    ("path", "change", "cause"),
    [
        (DISCOVERY, {"issuer": "https://another.example"}, "it calls itself"),
        (DISCOVERY, {"jwks_uri": "/keys"}, "not an https address"),
        ("/keys", {"keys": "none"}, "its key set is not the JSON"),
        ("/keys", {"keys": []}, "its key set has no key"),
        ("/keys", {"keys": [{}, {"kty": "oct", "k": "c2VjcmV0"}]}, "its key set has no key"),
        ("/keys", None, "its key set: status 404"),
    ],
)
def test_a_provider_that_answers_wrongly_counts_as_down(strict_servers, keys, path, change, cause):
    document = keys.documents.pop(path)
    if change:
        keys.documents[path] = document | change
    assert fetch_again(strict_servers, keys) == [UNAVAILABLE] * 2
    assert cause in strict_servers[0].log
    me(strict_servers[1], keys.token("goes on")).ok
    assert me(strict_servers[1], keys.sign(keys.claims("goes on"), kid="p384")).problem == REFUSED


@pytest.mark.parametrize("is_up", [True, False])
def test_unknown_key_ids_cause_two_fetches_and_then_one_in_20_seconds(strict_servers, keys, is_up):
    def fetches_after_a_flood():
        asks = [partial(me, server, with_unknown_key(keys)) for server in strict_servers * 5]
        for _ in range(4):
            assert {answer.problem for answer in together(asks)} == {REFUSED if is_up else UNAVAILABLE}
        return keys.asked.count("/keys")

    if not is_up:
        del keys.documents["/keys"]
    began = time.monotonic()
    allow_fetches(strict_servers[0])
    keys.asked.clear()
    for skipped in (0, 20, 40):
        fetches = fetches_after_a_flood()
        assert 2 + skipped // 20 <= fetches <= 2 + (skipped + time.monotonic() - began) // 20
        earlier = "UPDATE provider_keys SET next_fetch_at = next_fetch_at - interval '20 seconds'"
        sql(strict_servers[0].database_url, earlier)


def test_with_the_address_of_the_keys_there_is_no_discovery(strict_servers, keys):
    keys.documents = {"/elsewhere": keys.documents["/keys"]}
    settings = keys.settings | {"oidc_jwks_url": f"{keys.issuer}/elsewhere"}
    account = signed_in(strict_servers[0], keys.token("direct"))
    keys.asked.clear()
    with Server(strict_servers[0].database_url, **settings) as server:
        assert me(server, account.token).ok["id"] == account.id
    assert set(keys.asked) == {"/elsewhere"}


def test_streams_and_waits_end_when_their_jwt_expires(strict_servers, keys):
    lasting = signed_in(strict_servers[0], keys.token("expiring"))
    player, waiting = lasting.create(deal={"seed": "expiring"}), lasting.create(opponents=["human"])
    move = player.view()["legal_moves"][0]
    lasting.notifications_until("game_started")
    lasting.ask("PUT", "/v1/me/match", {"seats": 6}).ok
    paths = (
        f"/v1/games/{waiting.id}/events?after=1&wait=50",
        f"/v1/me/notifications?after={lasting.cursor}&wait=50",
        "/v1/me/match?wait=50",
    )

    def wait(path):
        return brief.get(path).status, time.time()

    def follow():
        with closing(brief.seated(player.first).stream()) as stream:
            list(stream)
            return stream.response.status, time.time()

    for seconds in (1.5, 5, 20):  # on a busy machine, a token may expire before it arrives
        expires_at = time.time() + seconds
        brief = Account(strict_servers[1], lasting.id, keys.token("expiring", exp=expires_at))
        ends = together([follow, *(partial(wait, path) for path in paths)])
        if all(status != 401 for status, _ in ends):
            break
    for status, ended_at in ends:
        assert status == 200 and expires_at - 0.5 < ended_at < expires_at + 25  # not when the wait was up
    eventually(lambda: time.time() > expires_at)
    assert brief.seated(player.first).post("/moves", move).problem == REFUSED
    with_seat_token(player).post("/moves", move).ok


def test_with_guests_off_and_sign_in_required_only_a_jwt_gets_a_seat(strict_servers, keys):
    one, other = strict_servers
    assert one.post("/v1/accounts", {}).problem == (403, "guests_off")
    assert one.post("/v1/accounts/link", {"code": "ABCDEFGHJK"}).problem == (403, "guests_off")
    assert one.post("/v1/games", {}).problem == REFUSED
    ann, bo = signed_in(one, keys.token("ann")), signed_in(other, keys.token("bo"))
    for account, name in ((ann, "Ann"), (bo, "Bo")):
        account.ask("PATCH", "/v1/me", {"name": name}).ok
    host = ann.create(name="Not Ann", opponents=["human"], rules={"points_to_win": 1})
    assert other.post("/v1/seats", {"invite": host.invite}).problem == REFUSED
    joined = bo.join(host.invite, name="Not Bo")
    assert play_out([host, with_seat_token(joined)])["status"] == "finished"
    host.post("/rematch").ok
    for game in (host.spectator.view(), with_seat_token(joined).post("/rematch").ok["game"]):
        assert [(seat["name"], seat["account_id"]) for seat in game["seats"]] == [
            ("Ann", ann.id),
            ("Bo", bo.id),
        ]
