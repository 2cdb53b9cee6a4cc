import json
from copy import deepcopy
from random import Random

import msgspec
import pytest

from tests.support.server import run
from tests.support.table import Table, every_house, reshuffling, short_rules
from thirty_one.engine import seating
from thirty_one.engine.clock import as_timed_out
from thirty_one.engine.decide import decide, legal_moves
from thirty_one.engine.record import MOST_BYTES, Inconsistent, NotARecord, read_record, write_record
from thirty_one.engine.replay import replay
from thirty_one.engine.setup import Setup
from thirty_one.engine.variants import VARIANTS
from thirty_one.engine.verify import verify


def recorded(variant, rules, seed=0, name="Zoë"):
    """A secretly dealt game in which someone came and went, and the clock made the first move."""
    chance = Random(seed)
    setup = Setup(name, ("human", "human"), variant, rules, turn_seconds=5, entropy="of the host")
    table = Table(setup, chance.randbytes(32).hex())
    table.add(seating.join(table.game, 1, "Gone", "of one who left"))
    table.add(seating.leave(table.game, 1))
    game = table.fill("of seat").wait(6).game
    if game.last_round is None:
        table.add(
            as_timed_out(
                decide(game, game.round.turn, legal_moves(game, game.round.turn)[0]), game.round.turn
            )
        )
    table.play_out(chance)
    return json.loads(write_record(table.game, table.log))


def short(variant):
    return recorded(variant, short_rules(variant), seed=3)


def check(record, commitment=None):
    return verify(read_record(json.dumps(record).encode()), commitment)


def first_fault(record):
    with pytest.raises(Inconsistent) as fault:
        check(record)
    return fault.value.version


def leaves(part, path=()):
    if isinstance(part, dict | list):
        for key, inner in part.items() if isinstance(part, dict) else enumerate(part):
            yield from leaves(inner, (*path, key))
    else:
        yield path, part


def changed(record, version, path, value):
    events = list(record["events"])
    part = events[version - 1] = deepcopy(events[version - 1])
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return {**record, "events": events}


@pytest.mark.parametrize("variant", VARIANTS)
def test_true_records_pass_under_every_house_rule(variant):
    for seed, rules in enumerate(every_house(variant)):
        record = recorded(variant, rules, seed)
        assert check(record, record["commitment"]).game.winner == record["events"][-1]["winner"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_any_one_card_score_seat_or_flag_changed_fails_where_it_first_shows(variant):
    record, pack, chance, tried = short(variant), VARIANTS[variant].pack, Random(0), 0
    for event in record["events"][6:]:
        for path, value in leaves(event):
            if value in pack:
                other = chance.choice([card for card in pack if card != value])
            elif isinstance(value, bool | int | float) and path != ("timed_out",) and path != ("automatic",):
                other = not value if isinstance(value, bool) else value + 1
            else:
                continue
            at = first_fault(changed(record, event["version"], path, other))
            # Another card of the hand, or the next seat's knock, is a sound move that shows up later.
            may_be_sound = event["kind"] in ("discarded", "swapped", "knocked")
            assert at >= event["version"] if may_be_sound else at == event["version"], (event, path)
            tried += 1
    assert tried > 150


@pytest.mark.parametrize("variant", VARIANTS)
def test_any_one_move_changed_for_another_legal_move_fails(variant):
    record, tried = short(variant), 0
    games = []
    for entry in read_record(json.dumps(record).encode()).entries():
        games.append(replay(record["id"], games[-1] if games else None, entry))
    for game, event in zip(games, record["events"][1:], strict=False):
        if game.round and event.get("seat") == game.round.turn and not event.get("automatic"):
            for move in legal_moves(game, game.round.turn):
                other = msgspec.json.decode(msgspec.json.encode(decide(game, game.round.turn, move)[0]))
                other |= {key: event[key] for key in ("version", "at", "timed_out") if key in event}
                if other != event:
                    events = [other if each is event else each for each in record["events"]]
                    assert first_fault({**record, "events": events}) >= event["version"]
                    tried += 1
    assert tried > 30


def test_a_changed_new_stock_fails_and_so_does_one_that_the_rules_do_not_allow():
    table = reshuffling(points_to_win=1).burn(6).play_out(Random(0))
    record = json.loads(write_record(table.game, table.log))
    first, second, *_ = (event for event in record["events"] if event["kind"] == "restocked")
    for event in (first, second):
        for field, value in (("cards", event["cards"][::-1]), ("stock", event["stock"] + 1)):
            assert first_fault(changed(record, event["version"], (field,), value)) == event["version"]
    assert first_fault(changed(record, 1, ("rules", "empty_stock"), "showdown")) == first["version"]


def test_a_knock_or_a_house_rule_that_the_other_house_rules_forbid_fails():
    table = Table(Setup(rules={"points_to_win": 1})).play("knock").play_out(Random(0))
    record = json.loads(write_record(table.game, table.log))
    assert first_fault(changed(record, 1, ("rules", "first_lap_knock"), False)) == 4
    assert first_fault(changed(record, 1, ("rules", "higher_triple_wins"), True)) == 1


def test_any_entropy_changed_fails_at_the_first_deal():
    record = short("classic")
    givers = [event["version"] for event in record["events"] if "entropy" in event]
    assert len(givers) == 4
    assert {first_fault(changed(record, version, ("entropy",), "other")) for version in givers} == {7}


def test_a_changed_seed_a_missing_event_and_a_hasty_clock_fail():
    record = short("classic")
    events = record["events"]
    assert first_fault({**record, "seed": "0" * 64}) == 1
    assert first_fault({**record, "events": events[:9] + events[10:]}) == 10
    assert first_fault({**record, "events": events[:-1]}) == len(events)
    assert first_fault({**record, "events": []}) == 1
    assert first_fault(changed(record, 8, ("at",), events[0]["at"])) == 8
    assert (
        first_fault(changed(record, 1, ("deal",), {"decks": [["AS"]]})) == 1
    )  # stacked, but said to be secret


def test_a_damaged_record_is_refused_and_never_crashes_the_checker():
    record, chance, refused = short("schwimmen"), Random(1), 0
    spots = [(event["version"], path) for event in record["events"] for path, _ in leaves(event)]
    junk = [
        None,
        -1,
        0,
        10**30,
        1.5,
        "",
        "x",
        "open",
        "closed",
        "human",
        [],
        [[]],
        {},
        True,
        "9999-12-31T23:59:59Z",
    ]
    early = [(spot, value) for spot in spots if spot[0] <= 7 and spot[1][0] != "deck" for value in junk]
    for (version, path), value in early + [(chance.choice(spots), chance.choice(junk)) for _ in range(500)]:
        try:
            check(changed(record, version, path[: chance.randint(1, len(path))], value))
        except (Inconsistent, NotARecord):
            refused += 1
    assert refused > 1000


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_record_passes_however_it_was_saved(encoding):
    record = short("schwimmen")
    text = json.dumps(record, indent=4, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert verify(read_record(text.encode(encoding))) == check(record)


def test_the_command_shows_the_winner_the_commitment_and_the_entropy(tmp_path):
    record, file = recorded("scat", {"lives": 1}, name="\x1b[2J"), tmp_path / "game.json"
    file.write_text(json.dumps({**record, "id": "\x1b[2J"}))

    passed = run("verify", file, "--commitment", f" {record['commitment'].upper()} ")

    assert passed.returncode == 0 and "\x1b" not in passed.stdout
    for part in (
        f"Winner:     seat {record['events'][-1]['winner']}",
        record["commitment"],
        "seat 2: 'of seat 2'",
    ):
        assert part in passed.stdout
    failed = run("verify", file, "--commitment", "0" * 64)
    assert failed.returncode == 1 and "Event 1 is inconsistent: its commitment" in failed.stderr


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b'{"format": 1,\n "id": "cut sh', "Unterminated string starting at: line 2 column 8"),
        (json.dumps(short("classic")).encode("utf-16")[:3001], "truncated data"),
        (b"", "not JSON (Expecting value: line 1 column 1"),
        (b"<html>", "not JSON (Expecting value: line 1 column 1"),
        ('{"id": "Zoë"}'.encode("cp1252"), "can't decode byte 0xeb in position 10"),
        (rb'{"id": "\ud800"}', "surrogates not allowed"),
        (b'{"format": ' + b"1" * 5000 + b"}", "5000 digits"),
        (b"[" + b"[[[[[[[[]]]]]]]]," * 400_000, "larger than"),
        (b'{"title": "Game not over", "status": 409}', "lacks a record's fields"),
        (b'{"format": 2}', "format is 2"),
        (b'{"x":' + b"[" * 1_000_000, "not JSON"),
        (b'{"format":1,"events":[' + b"0," * 4_000_000, "larger than"),
        (MOST_BYTES + 1, "larger than"),
        (None, "No such file"),
    ],
    ids=range(14),
)
def test_what_is_no_record_gets_one_clear_line(tmp_path, content, words):
    file = tmp_path / "game.json"
    if content is not None:
        with file.open("wb") as saved:
            saved.truncate(content) if isinstance(content, int) else saved.write(content)
    result = run("verify", file)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1) and words in result.stderr


def test_impossible_settings_and_times_fail():
    record = short("classic")
    seeded = changed(changed(record, 1, ("deal",), {"seed": ""}), 1, ("dealing",), "seeded")
    assert first_fault(seeded) == first_fault(changed(record, 1, ("turn_seconds",), 0)) == 1
    assert first_fault(changed(record, 4, ("at",), "2001-01-01T00:00:00Z")) == 4


def test_any_bytes_changed_or_cut_off_are_refused_or_read_and_never_crash_the_checker():
    text, chance, outcomes = json.dumps(short("schwimmen"), ensure_ascii=False), Random(2), set()
    for _ in range(400):
        saved = text.encode(chance.choice(("utf-8", "utf-16")))
        at = chance.randrange(len(saved))
        junk = chance.choice((chance.randbytes(2), b"NaN", b"1e999", b"9" * 30, rb"\udc00", b""))
        try:
            verify(read_record(saved[:at] + junk + saved[at + chance.choice((0, 1, 2, len(saved))) :]))
        except (Inconsistent, NotARecord) as error:
            outcomes.add(type(error))
    assert outcomes == {Inconsistent, NotARecord}
