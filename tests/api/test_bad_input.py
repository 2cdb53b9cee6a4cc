import json
import socket
from random import Random
from unittest.mock import ANY

import pytest

from tests.support.postgres import sql
from tests.support.table import deck
from thirty_one.errors import FieldReason

BAD_GAMES = [
    ({"nmae": "x"}, "nmae", "Did you mean name?"),
    ({"Name": "a", "name": "b"}, "name", "twice"),
    ({"\ud800\x1b[2J": 1}, "\\ud800\\x1b[2J", "Unknown"),
    ({"name": "a\0b"}, "name", "NUL"),
    ({"name": "a\ud83d"}, "name", "surrogate"),
    ({"name": "a\x1b[2Jb"}, "name", "control"),
    ({"name": "a\u202eb"}, "name", "control"),
    ({"name": " \u200d "}, "name", "visible"),
    ({"name": "\u3164\u2800"}, "name", "visible"),
    ({"name": "x" * 41}, "name", "at most 40"),
    ({"name": 7}, "name", "text"),
    ({"entropy": "x" * 201}, "entropy", "200"),
    ({"entropy": "\0"}, "entropy", "NUL"),
    ({"variant": "schwimen"}, "variant", "Did you mean schwimmen?"),
    ({"opponents": 2}, "opponents", "list"),
    ({"opponents": "expert"}, "opponents.0", "expert"),
    ({"opponents": ["basic"] * 16}, "opponents", "at most 15"),
    ({"opponents": ["basic", "expert"]}, "opponents.1", "expert"),
    ({"opponents": [None]}, "opponents.0", "null"),
    ({"opponents": ["basic"] * 9, "variant": "schwimmen"}, "opponents", "1 to 8"),
    ({"turn_seconds": 1.9}, "turn_seconds", "whole number"),
    ({"turn_seconds": True}, "turn_seconds", "whole number"),
    ({"turn_seconds": 604_801}, "turn_seconds", "1 to 604800"),
    ({"turn_seconds": 10**400}, "turn_seconds", "1 to 604800"),
    ({"hints": 1}, "hints", "true or false"),
    ({"listed": True}, "listed", "human"),
    ({"listed": True, "opponents": ["human"], "deal": {"seed": "x"}}, "deal", "secret"),
    ({"rules": []}, "rules", "object"),
    ({"rules": {"point_to_win": 3}}, "rules.point_to_win", "Did you mean points_to_win?"),
    ({"rules": {"points_to_win": 100}}, "rules.points_to_win", "1 to 99"),
    ({"rules": {"lives": 3}}, "rules.lives", "classic has no such house rule"),
    ({"rules": {"three_of_a_kind": 30}}, "rules.three_of_a_kind", "same_suit"),
    ({"rules": {"three_of_a_kind": 29}, "variant": "scat"}, "rules.three_of_a_kind", "0 or 30 or 30.5"),
    ({"rules": {"scoring": "any_suit"}, "variant": "scat"}, "rules.scoring", "same_suit"),
    ({"deal": {}}, "deal", "seed"),
    ({"deal": {"seed": "\0"}}, "deal.seed", "NUL"),
    ({"deal": {"decks": [["AS", "1S"]]}}, "deal.decks.0.1", "not a card"),
    ({"deal": {"decks": [["AS", "as"]]}}, "deal.decks.0.1", "twice"),
    ({"deal": {"decks": [["2S"]]}, "variant": "schwimmen"}, "deal.decks.0.0", "pack"),
    ({"deal": {"decks": [[]] * 101}}, "deal.decks", "100"),
    ({"first_dealer": 2}, "first_dealer", "0 to 1"),
    ({"forfeit_after": 2}, "forfeit_after", "turn_seconds"),
    ({"forfeit_after": 0, "turn_seconds": 5}, "forfeit_after", "1 to 99"),
    ({"turn_seconds": "1,000"}, "turn_seconds", "whole number"),
    ({"deal": {"seed": 1.5}}, "deal.seed", "text"),
    ({"deal": {"seed": True}}, "deal.seed", "text"),
    (b"variant=scat&variant=classic", "variant", "twice"),
    (b"variant=scat&hints", "hints", "no value"),
    (b"name=Zo%EB", "name", "not UTF-8"),
    (b"rules=lives", "rules", "JSON"),
    ({"seed": 42}, "seed", "inside `deal`"),
    (b"rules.points_to_win=1", "rules.points_to_win", "needs JSON"),
    ([], "body", "object"),
    (b'{"name": "a", "name": "b"}', "name", "twice"),
    (b'{"turn_seconds": 1e999}', "turn_seconds", "whole number"),
    (b'{"turn_seconds": ' + b"9" * 5000 + b"}", "body", "digits"),
    (b'{"turn_seconds": NaN}', "turn_seconds", "whole number"),
    (b'{"deal": {"seed": -Infinity}}', "deal.seed", "text"),
    ({"name": []}, "name", "text"),
    (b"[" * 60_000, "body", "nest"),
    (b'{"hints": %b%b}' % (b"[" * 8, b"]" * 8), "body", "nest"),
    (b'{"hints": %b%b}' % (b"[" * 7, b"]" * 7), "hints", "true or false"),
]


@pytest.mark.parametrize(("body", "field", "words"), BAD_GAMES, ids=[case[1] for case in BAD_GAMES])
def test_a_bad_creation_names_its_field_and_creates_nothing(server, body, field, words):
    before = sql(server.database_url, "SELECT count(*) FROM games")
    answer = server.post("/v1/games", body)
    assert answer.problem == (422, "invalid_request")
    [fault] = answer.json["errors"]
    assert fault["field"] == field and words in fault["detail"]
    assert fault["reason"] in set(FieldReason) - {"invalid"}
    assert sql(server.database_url, "SELECT count(*) FROM games") == before


@pytest.mark.parametrize(
    ("body", "line", "column"),
    [
        (b'{"kind":\n  draw_stock}', 2, 3),
        (b"{'kind': 'knock'}", 1, 2),
        (b'{"kind": "knock"} x', 1, 19),
        (b"knock", 1, 1),
    ],
)
def test_broken_json_is_placed_by_line_and_column(server, body, line, column):
    answer = server.create().post("/moves", body)
    assert answer.problem == (400, "malformed_json")
    assert (answer.json["line"], answer.json["column"]) == (line, column)
    assert f"line {line} column {column}" in answer.json["detail"]


@pytest.mark.parametrize(
    ("move", "field"),
    [
        ({}, "kind"),
        ({"kind": "discard"}, "card"),
        ({"kind": "discard", "card": "1X"}, "card"),
        ({"kind": "draw_stock", "card": "AS"}, "card"),
        ({"kind": "swap", "card": "AS"}, "take"),
        ({"kind": "knock", "version": 4.5}, "version"),
        ({"kind": "knock", "version": 2**31}, "version"),
        ({"kind": "knock", "verison": 4}, "verison"),
    ],
)
def test_a_bad_move_changes_nothing(server, move, field):
    north, _ = server.table()
    before = north.view()
    answer = north.post("/moves", move)
    assert (answer.problem, answer.json["errors"][0]["field"]) == ((422, "invalid_request"), field)
    assert north.view() == before


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("{game}?at=0", "at"),
        ("{game}?at=1.9", "at"),
        ("{game}?at=1&at=2", "at"),
        ("{game}/events?afetr=1", "afetr"),
        ("{game}/events?after=-1", "after"),
        ("{game}/events?limit=501", "limit"),
        ("{game}/events?wait=%00", "wait"),
        ("{game}/record?token=x", "token"),
        ("/v1/games?cursor=%ff", "cursor"),
        ("/v1/games?cursor=" + "_" * 32, "cursor"),
        ("/v1/games?variant=sc%E4t", "variant"),
        ("/v1/score", "cards"),
        ("/v1/score?cards=AS,AS,KH", "cards"),
        ("/v1/score?cards=AS,2S,KH&variant=schwimmen", "cards"),
        ("/v1/score?cards=AS,2S,KH&three_of_a_kind=30", "three_of_a_kind"),
    ],
)
def test_a_bad_query_names_its_parameter(server, path, field):
    answer = server.get(path.format(game=f"/v1/games/{server.create().id}"))
    assert (answer.problem, answer.json["errors"][0]["field"]) == ((422, "invalid_request"), field)


def test_what_is_not_there_is_a_problem_too(server):
    for path in ("/v2/games", "/v1/games/x", "/v1/games/%00", "/v1/invites/%00", "//v1//x", "/static/%00"):
        assert server.get(path).problem == (404, "not_found"), path
    assert server.get("/static/../settings.py").problem == (404, "not_found")
    assert server.post("/v1/seats", {"invite": "0123456789"}).problem == (404, "not_found")
    wrong = server.get("/v1/seats")
    assert (wrong.problem, wrong.headers["Allow"]) == ((405, "method_not_allowed"), "OPTIONS, POST")
    assert server.post("/v1/games", {}, {"Idempotency-Key": "short"}).problem == (422, "invalid_request")


def raw(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(request)
        connection.shutdown(socket.SHUT_WR)
        head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
    assert b"application/problem+json" in head and b"Access-Control-Allow-Origin: *" in head
    return json.JSONDecoder().raw_decode(body.decode())[0]["code"]


def test_64_kb_is_the_largest_body_however_it_is_sent(server):
    assert server.post("/v1/games", b"{}".ljust(65_536)).status == 201
    assert server.post("/v1/games", b"{}".ljust(65_537)).problem == (413, "too_large")
    post = b"POST /v1/games HTTP/1.1\r\nHost: x\r\n"
    assert (
        raw(server, post + b"Content-Length: 99999999999\r\n\r\n") == "too_large"
    )  # before any of it is sent
    chunks = (b"1000\r\n" + b" " * 4096 + b"\r\n") * 17 + b"0\r\n\r\n"
    assert raw(server, post + b"Transfer-Encoding: chunked\r\n\r\n" + chunks) == "too_large"


def test_the_rest_of_a_refused_body_is_not_read_and_a_sound_one_keeps_its_connection(server):
    for body, connection_header in ((b"{}", "keep-alive"), (b" " * 2**20, "close")):
        for sent in (body, [body]):  # a list goes in chunks
            connection = server.connect()
            connection.request("POST", "/v1/games", sent)
            assert connection.getresponse().headers["Connection"] == connection_header
            connection.close()


@pytest.mark.parametrize(
    ("request_bytes", "code"),
    [
        (b"GET /" + b"x" * 5000 + b" HTTP/1.1\r\n\r\n", "too_large"),
        (b"GET / HTTP/1.1\r\nX: " + b"x" * 9000 + b"\r\n\r\n", "too_large"),
        (b"GET / HTTP/1.1\r\n" + b"X: x\r\n" * 101 + b"\r\n", "too_large"),
        (b"NONSENSE\r\n\r\n", "bad_request"),
        (b"GET /v1/score?cards=\xff\xfe HTTP/1.1\r\nHost: x\r\n\r\n", "invalid_request"),
        (b"POST /v1/games HTTP/1.1\r\nHost: x\r\nContent-Length: 50\r\n\r\n", "bad_request"),
        (b"POST /v1/games HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n", "bad_request"),
    ],
    ids=range(7),
)
def test_broken_http_gets_a_problem_document(server, request_bytes, code):
    assert raw(server, request_bytes) == code


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_input_as_people_type_and_save_it_gives_the_same_game(server, encoding):
    cards = deck("KH 10D 2C", "QS 6H 3C", then="8H 4D")
    clean = {"name": "Zoë", "rules": {"scoring": "same_suit", "points_to_win": 5}, "opponents": ["advanced"]}
    typed = {
        "name": " Zoe\u0308 ",
        "rules": {"scoring": "Same-Suit", "points_to_win": "5", "lives": None, "three_of_a_kind": 0.0},
        "opponents": [" ADVANCED"],
        "listed": False,
        "deal": {"seed": "s", "decks": [["k ♥\ufe0f", "q♠", " Td ", *cards[3:]]]},
    }
    text = json.dumps(typed, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    player = server.seated(server.post("/v1/games", text.encode(encoding), form).ok)
    twin = server.create(**clean, deal={"seed": "s", "decks": [cards]})
    assert player.move("Draw-Stock", knock=False, card=None).ok["game"] == {
        **twin.move("draw_stock").ok["game"],
        **dict.fromkeys(("created_at", "updated_at"), ANY),
        "id": player.id,
    }


@pytest.mark.parametrize(
    "name", ["👨\u200d👩\u200d👧", "می\u200cخواهم", "'); DROP TABLE events; --", '%s {0} \\u0000 "']
)
def test_a_name_comes_back_as_it_was_given(server, name):
    player = server.create(name=name)
    assert player.view()["seats"][0]["name"] == player.events()[0]["seats"][0]["name"] == name


def test_an_invite_is_read_as_people_copy_it(server):
    invite = server.create(opponents=["human"]).invite
    typed = f" {invite[:5]}-{invite[5:]} ".lower().replace("0", "o").replace("1", "l")
    assert server.get(f"/v1/invites/{typed.replace(' ', '%20')}").ok["status"] == "waiting"
    assert server.join(typed).view()["status"] == "playing"


def test_damaged_bodies_never_fail_the_server(server):
    chance = Random(31)
    sound = json.dumps(
        {"name": "N", "opponents": ["human"], "rules": {"lives": 2}, "variant": "scat"}
    ).encode()
    pieces = [
        b"\0",
        b"\xff",
        b'"',
        b"\\",
        b"[",
        b"{",
        b"null",
        b"-1e9",
        b"\\ud800",
        b"\xef\xbb\xbf",
        b",",
        b"",
    ]
    statuses = set()
    for _ in range(300):
        place = chance.randrange(len(sound))
        body = sound[:place] + chance.choice(pieces) + sound[place + chance.randrange(3) :]
        statuses.add(server.post("/v1/games", body).status)
    assert statuses == {201, 400, 422}
