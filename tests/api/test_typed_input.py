"""Input as shells and people really send it: read as its clean form, or refused with its cause."""

import gzip
from urllib.parse import quote

import pytest

from tests.support.table import STACKED, deck

FORM = "application/x-www-form-urlencoded"


def settings_of(update):
    game = update["game"]
    seats = [(seat.get("name"), seat["player"]) for seat in game["seats"]]
    seed = game["fairness"] if game["dealing"] == "seeded" else None
    return game["variant"], game["rules"], seats, game.get("turn_seconds"), game["hints"], seed


@pytest.mark.parametrize(
    ("typed", "content_type", "clean"),
    [
        (b"variant=scat", FORM, {"variant": "scat"}),
        (
            b"Variant=Blitz&name=&turn_seconds=900&hints=false\r\n",
            None,
            {"variant": "scat", "turn_seconds": 900, "hints": False},
        ),
        ("name=Zoë\r\n".encode("utf-16"), f"{FORM}; charset=utf-16", {"name": "Zoë"}),
        ('{"name": "Zoë"}'.encode("utf-8-sig"), "application/json; charset=UTF-8", {"name": "Zoë"}),
        (b"opponents=random&opponents=human", FORM, {"opponents": ["random", "human"]}),
        (b"opponents=random,human", FORM, {"opponents": ["random", "human"]}),
        ("name=Zoë+%26+Tom".encode(), FORM, {"name": "Zoë & Tom"}),
        (b"name=Zo\xeb", f"{FORM}; charset=ISO-8859-1", {"name": "Zoë"}),
        (b'{"name": "Zo\xeb"}', "application/json; charset=iso-8859-1", {"name": "Zoë"}),
        (b'{"name": "\x80 Zo\xeb"}', 'application/json;charset="windows-1252"', {"name": "€ Zoë"}),
        ('{"name": "a=ë"}'.encode(), FORM, {"name": "a=ë"}),
        ({"opponents": "advanced"}, None, {"opponents": ["advanced"]}),
        ({"opponents": [], "name": ""}, None, {}),
        ({"deal": {"seed": 42}}, None, {"deal": {"seed": "42"}}),
        (
            {"variant": "scat", "rules": {"three_of_a_kind": "30,5"}},
            None,
            {"variant": "scat", "rules": {"three_of_a_kind": 30.5}},
        ),
        (
            {"Rules": {"pointsToWin": 3}, "TURN-SECONDS": 900},
            None,
            {"rules": {"points_to_win": 3}, "turn_seconds": 900},
        ),
    ],
    ids=range(16),
)
def test_a_creation_gives_the_game_that_its_clean_form_gives(server, typed, content_type, clean):
    answer = server.post("/v1/games", typed, {"Content-Type": content_type} if content_type else {})
    assert settings_of(answer.ok) == settings_of(server.post("/v1/games", clean).ok)


@pytest.mark.parametrize(
    "discard",
    [
        b"kind=discard&card=ace+of+spades&knock=true",
        "Kind=Discard&card=♠A&knock=True".encode(),
        {"Kind": "discard", "Card": "Ace of Spades", "Knock": True},
    ],
)
def test_a_move_is_the_move_that_its_clean_form_is(server, discard):
    north, _ = server.table(deal={"decks": [deck("AS 5D 2C", "QS 6H 3C", then="8H 4D")]})
    north.post("/moves", b"kind=draw_stock").ok
    assert north.post("/moves", discard).ok == north.move("discard", card="AS", knock=True, version=5).ok


@pytest.mark.parametrize("cards", ["♠A ♥K ♦10", "ace of spades, king of hearts, ten of diamonds", "ASKH10D"])
def test_a_hand_to_score_is_read_in_the_same_ways(server, cards):
    assert server.get(f"/v1/score?Cards={quote(cards)}").ok == {"score": 31}


@pytest.mark.parametrize("ending", ["", "/", ".", "/.", " \n"])
def test_an_invite_may_be_the_whole_link(server, ending):
    host = server.create(opponents=["human"])
    link = f"https://cards.example/#/join/{host.invite}{ending}"
    assert server.get(f"/v1/invites/{quote(link.strip(), safe='')}").ok["id"] == host.id
    assert server.join(link).id == host.id


@pytest.mark.parametrize(
    ("body", "charset", "words"),
    [
        (b"{name:North}", None, "double quotes: line 1 column 2"),
        ('{"name": “North”}'.encode(), None, "Expecting value: line 1 column 10"),
        (b'--x\r\nContent-Disposition: form-data; name="name"\r\n\r\nN\r\n--x--', None, "nor a form"),
        (b'{"name": "caf\xe9"}', None, "byte 0xe9 in position 13"),
        (b"name=caf\xe9", None, "byte 0xe9 in position 8"),
        (gzip.compress(b'{"name": "North"}'), None, "not text"),
        ('{"name": "café"}'.encode(), "us-ascii", "'ascii' codec"),
        (b'{"name": "caf\xe9"}', "utf-8", "'utf-8' codec"),
        (b"{}", "nonsense", "Unknown charset 'nonsense'"),
        (b"{}", "punycode", "Unknown charset"),
        (b"{}", "zlib", "Unknown charset"),
    ],
    ids=range(11),
)
def test_a_body_that_cannot_be_read_is_refused_with_its_cause(server, body, charset, words):
    answer = server.post("/v1/games", body, {"Content-Type": f"{FORM}; charset={charset}"} if charset else {})
    assert answer.problem == (400, "malformed_json") and words in answer.json["detail"]


@pytest.mark.parametrize(
    ("header", "words"),
    [("{}", "Put the word Bearer"), ("Token {}", "Put the word Bearer"), ("Bearer", "No token follows")],
)
def test_a_token_that_is_not_sent_as_a_bearer_token_is_told_so(server, header, words):
    player = server.create()
    answer = server.get(f"/v1/games/{player.id}", {"Authorization": header.format(player.token)})
    assert answer.problem == (401, "bad_token") and words in answer.json["detail"]
    assert player.token not in answer.text


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ({}, "required"),
        ({"kind": "discard"}, "required"),
        ({"kind": "knock", "card": "AS"}, "not_allowed"),
        ({"kind": "fold"}, "unknown_word"),
        ({"kind": 1}, "wrong_type"),
        ({"kind": "discard", "card": "1X"}, "not_a_card"),
        ({"kind": "knock", "version": -1}, "out_of_range"),
        ({"kind": "knock", "verison": 4}, "unknown_field"),
    ],
)
def test_each_wrong_field_has_a_reason(server, move, reason):
    assert [each["reason"] for each in server.create().post("/moves", move).json["errors"]] == [reason]


def test_an_illegal_move_has_a_reason(server):
    north, _ = server.table(deal=STACKED)
    assert north.move("discard", card="KH").json["reason"] == "must_draw"
    assert north.move("pass").json["reason"] == "pass_before_last_lap"
    north.move("draw_upcard").ok
    assert north.move("discard", card="8H").json["reason"] == "upcard_just_taken"
    assert north.move("discard", card="AS").json["reason"] == "card_not_held"
