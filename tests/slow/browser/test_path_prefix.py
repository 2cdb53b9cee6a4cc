"""The server under /cards/ of a real nginx, which serves nothing outside that path."""

import os
import re
import subprocess
import sys
from urllib.parse import urljoin, urlsplit
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.slow.browser.visitor import EASY_DECK, EASY_GAME
from tests.support.client import Client, Stream
from tests.support.nginx import nginx
from tests.support.server import ROOT, Server
from thirty_one.infra.settings import read_settings

DOCUMENTED = (ROOT / "docs/operations.md").read_text().partition("```nginx")[2].partition("```")[0]
KEEPS_THE_PREFIX = "location /cards { proxy_pass http://127.0.0.1:8031; }"
STRIPS_IT_SILENTLY = "location /cards { rewrite ^/cards/?(.*) /$1 break; proxy_pass http://127.0.0.1:8031; }"

PLAY_WITH_THE_GENERATED_CLIENT = """
import sys
from generated import AuthenticatedClient, Client
from generated.api.games import create_game
from generated.api.play import get_events, make_move
from generated.models import HouseRules, NewGame

seated = create_game.sync(client=Client(sys.argv[1]), body=NewGame(rules=HouseRules(points_to_win=1)))
me, game = AuthenticatedClient(sys.argv[1], token=seated.token), seated.game
while game.status == "playing":
    if game.legal_moves:
        game = make_move.sync(game.id, client=me, body=game.legal_moves[-1]).game
    else:
        game = get_events.sync(game.id, client=me, after=game.version, wait=30).game
print(game.id)
"""


@pytest.fixture(scope="module")
def trusting(postgres):
    with Server(postgres.new_database()) as trusting:
        yield trusting


@pytest.fixture(scope="module")
def with_script_name(trusting):
    settings = {"variables": {"SCRIPT_NAME": "cards/"}}
    with Server(trusting.database_url, "--no-migrate", **settings) as with_script_name:
        yield with_script_name


@pytest.fixture(scope="module")
def proxies(trusting, with_script_name):
    with (
        nginx(DOCUMENTED.replace("8031", str(trusting.port))) as documented,
        nginx(KEEPS_THE_PREFIX.replace("8031", str(with_script_name.port))) as keeping,
        nginx(STRIPS_IT_SILENTLY.replace("8031", str(with_script_name.port))) as silent,
    ):
        yield {"documented": Client(documented), "keeping": Client(keeping), "silent": Client(silent)}


@pytest.fixture(params=["documented", "keeping", "silent"])
def proxy(request, proxies):
    return proxies[request.param]


def stayed_under_the_prefix(visitor):
    paths = {urlsplit(each.url).path for each in visitor.requests if each.url.startswith("http")}
    return [path for path in paths if not re.match("/cards(/|$)", path)] == []


def test_locations_the_spec_the_pages_and_a_stream_keep_the_prefix(proxy, server):
    created = proxy.post("/cards/v1/games", EASY_GAME)
    north, location = server.seated(created.ok), created.headers["Location"]
    assert location == f"/cards/v1/games/{north.id}"
    guest = proxy.post("/cards/v1/accounts", {"name": "North"})
    assert guest.headers["Location"] == f"/cards/v1/accounts/{guest.ok['account']['id']}"
    assert proxy.get("/cards/openapi.json").ok == server.get("/openapi.json").ok | {
        "servers": [{"url": "/cards"}]
    }
    assert "/cards/docs lists" in proxy.get("/cards/nowhere").json["detail"]
    docs = re.findall(r'(?:src|href|data-spec)="(.*?)"', proxy.get("/cards/docs/").text)
    assert [proxy.get(file).status for file in docs] == [200] * 5
    table = proxy.get("/cards/")
    assert '<base href="/cards/">' in table.text
    assert proxy.get("/cards/", {"If-None-Match": table.headers["ETag"]}).status == 304

    stream = Stream(proxy, f"{location}/stream", north.headers)
    assert stream.next()["game"]["status"] == "playing"
    assert proxy.post(f"{location}/moves", {"kind": "draw_stock"}, north.headers).ok
    assert [event["kind"] for event in stream.next()["events"]] == ["drew"]
    stream.close()


def test_two_browsers_finish_a_game_by_invite_link_through_a_reload(visitor, proxies):
    proxy = proxies["documented"]
    north, south = visitor(proxy).rig({"decks": [EASY_DECK]}).open("cards/"), visitor(proxy)
    north.link("Play with friends").click()
    north.page.get_by_label("Points to win").select_option("1")
    north.button("Open the table").click()
    link = north.page.get_by_label("Invite link").input_value()
    assert link.startswith(f"{north.address}/cards/#/join/")
    south.page.goto(link)
    south.button("Take a seat").click()

    north.button("Draw from the stock").click()
    north.holds("KS QH 4C KD")
    north.page.reload()
    north.card("4C").click()
    north.button("Discard and knock").click()
    south.button("Keep my hand").click()
    north.dismiss()
    north.sees(".ending", "You win!")
    assert stayed_under_the_prefix(north) and stayed_under_the_prefix(south)


def test_the_table_works_at_the_address_without_its_last_slash(visitor, proxies):
    north = visitor(proxies["keeping"]).rig({"decks": [EASY_DECK]}).open("cards")
    north.button(re.compile("Play a bot now")).click()
    north.holds("KS QH 4C")
    north.link("Thirty-One").click()
    north.sees(".my-games", "Your turn")
    assert stayed_under_the_prefix(north)


def test_the_docs_send_a_token_store_none_and_warn_about_the_stream(visitor, proxies, trusting):
    north, reader = trusting.create(**EASY_GAME), visitor(proxies["documented"]).open("cards/docs")
    reader.page.evaluate("""localStorage.authorized = '{"adminKey": {"value": "stored by the release"}}'""")
    reader.page.reload()
    reader.button("Authorize").click()
    seat_token = reader.page.locator(".auth-container", has_text="seatToken")
    seat_token.get_by_role("textbox").fill(north.token)
    seat_token.get_by_role("button", name="Apply credentials").click()
    seat_token.get_by_role("button", name="Close").click()

    def opened(operation):
        block = reader.page.locator(f".opblock[id$='-{operation}']")
        block.locator(".opblock-summary-control").click()
        expect(block.get_by_role("heading", name="Parameters")).to_be_visible()
        return block

    stream = opened("streamEvents")
    expect(stream.get_by_role("note")).to_contain_text("The stream cannot be tried here")
    expect(stream.get_by_role("button", name="Try it out")).to_have_count(0)

    hint = opened("getHint")
    expect(hint.get_by_role("note")).to_have_count(0)
    hint.get_by_role("button", name="Try it out").click()
    hint.get_by_placeholder("id").fill(north.id)
    with reader.page.expect_response("**/hint") as answer:
        hint.get_by_role("button", name="Execute").click()
    assert answer.value.status == 200
    stored = reader.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert north.token not in stored and "adminKey" not in stored
    assert stayed_under_the_prefix(reader)


def test_a_seat_outlives_a_visit_to_another_server_on_the_same_host(visitor, server, trusting):
    at_the_root = f"location / {{ proxy_pass http://127.0.0.1:{server.port}; }}"
    with nginx(DOCUMENTED.replace("8031", str(trusting.port)) + at_the_root) as port:
        north = visitor(Client(port)).open("healthz")
        seats = {"": server.create(), "cards/": trusting.create()}
        as_the_release_stored_them = [{"id": seat.id, "token": seat.token} for seat in seats.values()]
        pruned = {"id": str(uuid4()), "token": "t31_of-a-game-that-was-pruned", "root": "/cards/"}
        north.page.evaluate(
            "(all) => all.map((it) => (localStorage[`thirty-one:game:${it.id}`] = JSON.stringify(it)))",
            [*as_the_release_stored_them, pruned],
        )
        for path in ("", "cards/", ""):
            north.open(path)
            expect(north.link("Continue")).to_have_attribute("href", f"#/game/{seats[path].id}")
        stored = north.page.evaluate("Object.keys(localStorage).join()")
        assert seats["cards/"].id in stored and pruned["id"] not in stored


def test_a_client_generated_from_the_served_spec_finishes_a_game(proxies, trusting, tmp_path):
    def output(*command):
        env = os.environ | {"no_proxy": "*"}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    spec = proxies["documented"].get("/cards/openapi.json")
    (tmp_path / "spec.json").write_bytes(spec.body)
    (tmp_path / "config.yaml").write_text("{literal_enums: true, post_hooks: []}")
    generate = "generate --path spec.json --config config.yaml --meta none --output-path generated"
    output(sys.executable, "-m", "openapi_python_client", *generate.split())
    for kind in ("documented", "keeping"):
        address = urljoin(proxies[kind].address, spec.ok["servers"][0]["url"])
        game_id = output(sys.executable, "-c", PLAY_WITH_THE_GENERATED_CLIENT, address)
        assert trusting.get(f"/v1/games/{game_id}").ok["status"] == "finished"


def test_probes_and_metrics_answer_without_the_prefix_and_the_documented_proxy_hides_metrics(
    trusting, with_script_name, proxies
):
    for server in (trusting, with_script_name):
        assert [server.get(path).status for path in ("/healthz", "/readyz", "/metrics")] == [200] * 3
    assert with_script_name.get("/cards/v1/variants").ok
    assert with_script_name.metric('thirty_one_requests_total{method="GET",route="/v1/variants"') > 0
    assert with_script_name.get("/cardsv1/variants").status == 404
    for path in ("/cards/metrics", "/cards/metrics/", "/cards//metrics", "/cards/cards/metrics"):
        assert proxies["documented"].get(path).status == 404


@pytest.mark.parametrize(
    ("header", "prefix"),
    [
        ("cards", "/cards"),
        ("/games/31/", "/games/31"),
        ("/forged, /cards", "/cards"),
        ("/", "/"),
        ("//elsewhere.test", "/elsewhere.test"),
        ("https://elsewhere.test", "/"),
        ('/"><script>', "/"),
    ],
)
def test_the_header_gives_only_a_plain_path(trusting, header, prefix):
    assert trusting.get("/openapi.json", {"X-Forwarded-Prefix": header}).ok["servers"] == [{"url": prefix}]
    if prefix == "/" != header:
        assert "X-Forwarded-Prefix is ignored: it must be a path" in trusting.log


def test_the_header_counts_only_from_a_trusted_proxy_and_never_changes_the_path(trusting, with_script_name):
    header = {"X-Forwarded-Prefix": "/other"}
    assert with_script_name.get("/openapi.json", header).ok["servers"] == [{"url": "/cards"}]
    assert trusting.get("/other/healthz", header).status == 404
    stranger = trusting.connect()
    stranger.source_address = ("127.0.0.2", 0)
    stranger.request("POST", "/v1/games", headers=header)
    assert stranger.getresponse().headers["Location"].startswith("/v1/games/")
    stranger.close()


@pytest.mark.parametrize("typed", ["/cards", "cards", "/cards/", ' "//cards" '])
def test_script_name_may_be_typed_loosely(typed):
    assert read_settings({"SCRIPT_NAME": typed}).script_name == "/cards"
