"""Seeded property tests of what reads people's input."""

import json
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone
from functools import partial
from random import Random
from types import SimpleNamespace
from urllib.parse import quote, quote_plus
from uuid import UUID

import pytest
from marshmallow import ValidationError

from thirty_one.api.extensions.body import parse_body
from thirty_one.api.extensions.fields import Time, read_invite
from thirty_one.api.extensions.parser import invalid_request
from thirty_one.api.games.schemas import NewGameSchema
from thirty_one.api.schemas import public_text
from thirty_one.api.schemas.move import MoveSchema
from thirty_one.api.seats.schemas import NewSeatSchema
from thirty_one.cli.upkeep import read_age
from thirty_one.engine.cards import FULL_PACK, read_card
from thirty_one.errors import Refusal
from thirty_one.features.notifications.reading import Cursor as NotificationCursor
from thirty_one.infra.database_url import read_database_url
from thirty_one.infra.paging import TimeAndId, read_cursor, write_cursor
from thirty_one.infra.settings import Settings
from thirty_one.infra.tokens import CODE_ALPHABET


def sloppy(chance, characters, gaps):
    return "".join(chance.choice(gaps) + chance.choice((each, each.lower())) for each in characters)


def test_every_way_to_type_a_card_is_that_card():
    chance = Random(1)
    for card in FULL_PACK * 40:
        rank = chance.choice(("10", "T", "0")) if card[:-1] == "10" else card[:-1]
        symbol = "♠♥♦♣"["SHDC".index(card[-1])]
        typed = sloppy(
            chance, (rank, chance.choice((card[-1], symbol, symbol + "\ufe0f"))), ("", " ", "\xa0")
        )
        assert read_card(typed) == card


@pytest.mark.parametrize("typed", ["", "A", "1S", "11S", "SA", "ASS", "A\u017f", "AS\0", "00S"])
def test_what_is_no_card_is_not_guessed_at(typed):
    assert read_card(typed) is None


def test_a_card_may_be_named_in_words_or_with_its_symbol_first():
    chance = Random(6)
    ranks = (
        "ace",
        "king",
        "queen",
        "jack",
        "ten",
        "nine",
        "eight",
        "seven",
        "six",
        "five",
        "four",
        "three",
        "two",
    )
    for number, card in enumerate(FULL_PACK):
        suit, symbol = ("spades", "hearts", "diamonds", "clubs")[number // 13], "♠♥♦♣"[number // 13]
        words = (chance.choice((ranks[number % 13], card[:-1])), "of", suit)
        assert read_card(chance.choice(" _-").join(words).title()) == card
        assert read_card(symbol + chance.choice(("", "\ufe0f", " ")) + card[:-1].lower()) == card


def test_any_flat_object_is_read_as_itself_from_a_form_in_any_declared_charset():
    chance = Random(7)
    for _ in range(500):
        body = {name: "x" + "".join(chance.choices('aé€ &=+%{"', k=5)) for name in chance.sample("abcd", 2)}
        charset = chance.choice((None, "utf-8", "windows-1252", "ISO-8859-15"))
        for unescaped in ("", "é€"):  # escapes are always UTF-8
            form = "&".join(
                f"{name}=" + "".join(each if each in unescaped else quote_plus(each) for each in value)
                for name, value in body.items()
            )
            assert parse_body(form.encode(charset or "utf-8"), charset) == body
        assert parse_body(json.dumps(body, ensure_ascii=False).encode(charset or "utf-8"), charset) == body


def test_any_bytes_in_a_form_are_read_exactly_or_refused():
    chance, were_read = Random(9), 0
    for _ in range(2000):
        value = b"x" + bytes(chance.choices(b"a\xc3\xa9\xff", k=chance.randrange(4))) + b"x"
        sent = b"".join(chance.choice((b"%c", b"%%%02X")) % byte for byte in value)
        with suppress(Refusal):
            assert parse_body(b"name=" + sent)["name"].encode() == value
            were_read += 1
    assert 500 < were_read < 1500


def test_any_password_is_read_when_encoded_and_never_shown_when_it_is_not():
    chance = Random(8)
    for _ in range(500):
        password = "".join(chance.choices(["zq", "7", "/", "@", ":", "."], k=chance.randint(1, 5)))
        host = chance.choice(("db", "db:5432", "a.example,b.example:6", "[::1]:5432"))
        encoded = f"postgresql://me:{quote(password, safe='')}@{host}/games"
        assert read_database_url(encoded) == encoded
        assert read_database_url(encoded.replace("://", "+psycopg://")) == encoded
        if set(password) & set("/@"):
            with pytest.raises(ValidationError, match="Percent-encode") as error:
                read_database_url(f"postgresql://me:{password}@{host}/games")
            assert "zq" not in str(error.value)


def test_every_way_to_type_an_invite_is_that_invite():
    chance = Random(2)
    for _ in range(500):
        invite = "".join(chance.choices(CODE_ALPHABET, k=10))
        misread = invite.replace("1", chance.choice("1IL")).replace("0", chance.choice("0O"))
        assert read_invite(sloppy(chance, misread, ("", "", " ", "-"))) == invite
        assert read_invite(invite[1:]) is read_invite("U" + invite[1:]) is None


def anything(chance, names, depth=0):
    kind = chance.randrange(4 if depth < 4 else 2)
    if kind == 2:
        return [anything(chance, names, depth + 1) for _ in range(chance.randrange(3))]
    if kind == 3:
        return {chance.choice(names): anything(chance, names, depth + 1) for _ in range(chance.randrange(3))}
    return chance.choice(
        [None, True, 0, 2, -1, 30.5, 1e300, "", "AS", "knock", "basic", "scat", '[{"\\', "é[" * 9]
    )


def test_any_json_object_is_read_as_itself_in_any_encoding():
    chance = Random(3)
    for _ in range(1000):
        body = {"x": anything(chance, ["a", "]", '"', "é"])}
        text = json.dumps(body, indent=chance.choice((None, 2)), ensure_ascii=chance.random() < 0.5)
        assert parse_body(text.encode(chance.choice(("utf-8", "utf-8-sig", "utf-16", "utf-32")))) == body


@pytest.mark.parametrize("schema", [NewGameSchema(), NewSeatSchema(), MoveSchema()])
def test_any_json_is_taken_or_refused_by_field(schema, monkeypatch):
    monkeypatch.setattr(public_text, "current_runtime", lambda: SimpleNamespace(settings=Settings()))
    chance, names, refused = Random(4), [*schema.fields, "lives", "scoring", "seed", "decks"], 0
    for _ in range(2000):
        try:
            schema.load({name: anything(chance, names) for name in chance.sample(list(schema.fields), 2)})
        except ValidationError as error:
            refusal = invalid_request(error.messages)
            refused += 1
            assert all(
                fault["field"] and isinstance(fault["detail"], str) for fault in refusal.facts["errors"]
            )
    assert refused > 1000


def test_an_age_is_a_number_and_a_unit():
    chance = Random(5)
    for unit in ("seconds", "minutes", "hours", "days", "weeks") * 20:
        count, spelled = chance.randrange(999), chance.choice((unit, unit[:-1], unit[0], unit.capitalize()))
        assert read_age(f" {count}{chance.choice(('', ' '))}{spelled}") == timedelta(**{unit: count})
    for typed in ("", "30", "d", "1.5d", "-1d", "3 months", "3M", "999999999w"):
        with pytest.raises(ValueError, match="such as 90d"):
            read_age(typed)


def test_every_way_to_write_a_time_is_that_time():
    chance = Random(14)
    for _ in range(300):
        time = datetime.fromtimestamp(chance.randrange(2**31), UTC) + timedelta(
            microseconds=chance.randrange(2)
        )
        zoned = time.astimezone(timezone(timedelta(minutes=30 * chance.randint(-24, 28))))
        naive = time.replace(tzinfo=None)
        for typed in (zoned.isoformat(), str(zoned).replace("+", " "), f" {naive.isoformat()}z ", str(naive)):
            assert Time().deserialize(typed) == time, typed
    for typed in ("yesterday", "2027-13-01", "0001-01-01T00:00+14:00", "1801427460", ""):
        with pytest.raises(ValidationError):
            Time().deserialize(typed)


@pytest.mark.parametrize(
    ("read", "write", "sound"),
    [
        (
            partial(read_cursor, kind=TimeAndId),
            write_cursor,
            (datetime(2027, 1, 31, tzinfo=UTC), UUID(int=31)),
        ),
        (NotificationCursor.read, str, NotificationCursor(31, 2**50)),
    ],
    ids=["page", "notifications"],
)
def test_a_damaged_cursor_is_read_or_refused_and_what_is_read_comes_back_the_same(read, write, sound):
    chance, whole, were_read = Random(14), write(sound), 0
    assert read(whole) == sound
    for _ in range(2000):
        place = chance.randrange(1, len(whole))
        text = whole[:place] + chance.choice("AMQgwz09_-é\0") + whole[place + chance.randrange(3) :]
        try:
            cursor = read(text)
        except Refusal as refusal:
            assert refusal.code == "invalid_request"
        else:
            assert read(write(cursor)) == cursor
            were_read += 1
    assert 50 < were_read < 2000
