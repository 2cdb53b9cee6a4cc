"""Taking names out of a log must give the log that the same people would have made without them."""

from random import Random

import pytest

from tests.support.table import Table
from thirty_one.engine import seating
from thirty_one.engine.names import default_name, without_names
from thirty_one.engine.setup import Setup
from thirty_one.engine.state import SeatTenure
from thirty_one.engine.words import Player, Status

NAMES = ("Ann", "Ann", "Bo", "Player 1", "Basic bot")  # equal ones, and ones that the server gives too


def comings_and_goings(seed, nameless=()):
    """A random game's events and tenures. The people of the `nameless` tenures give no name."""
    chance, tenures = Random(seed), []

    def name_for(seat, version):
        name = chance.choice(NAMES)
        tenures.append(SeatTenure(seat, version))
        return default_name(seat) if tenures[-1] in nameless else name

    opponents = chance.choices((Player.HUMAN, Player.BASIC), weights=(4, 1), k=chance.randint(1, 5))
    table = Table(Setup(name_for(0, 1), tuple(opponents)))
    for _ in range(16):
        game, step = table.game, chance.choices(("join", "leave", "decline", "start"), (8, 4, 2, 1))[0]
        seat = chance.randrange(len(game.seats))
        player, name = game.seats[seat].player, game.seats[seat].name
        if game.over:
            break
        if step == "leave" and player == Player.HUMAN:
            table.add(seating.leave(game, seat))
        elif game.status == Status.PLAYING:
            table.random_move(chance)
        elif step == "join" and player == Player.OPEN:
            table.add(seating.join(game, seat, name_for(seat, game.version + 1), None))
        elif step == "decline" and player in (Player.OPEN, Player.HUMAN):
            table.add(seating.decline(game, seat, name or name_for(seat, game.version + 1)))
        elif step == "start":
            table.add(seating.start(game, Player.BASIC))
    return {entry.version: entry.event for entry in table.log}, tenures


@pytest.mark.parametrize("everyone", [False, True])
def test_it_changes_exactly_the_events_that_would_differ_had_those_people_given_no_name(everyone):
    kinds = set()
    for seed in range(60):
        events, tenures = comings_and_goings(seed)
        chosen = tenures if everyone else Random(seed).sample(tenures, (len(tenures) + 1) // 2)
        expected, _ = comings_and_goings(seed, nameless=chosen)
        erased = None if everyone else set(chosen)
        changed = dict(without_names(events.items(), erased))
        assert changed == {version: event for version, event in expected.items() if event != events[version]}
        assert list(without_names(expected.items(), erased)) == []
        assert list(without_names(events.items(), set())) == []
        kinds |= {(type(event).__name__, getattr(event, "player", None)) for event in changed.values()}
    left = {("Left", now) for now in (Player.OPEN, Player.CLOSED, Player.BASIC)}
    assert kinds == {("Created", None), ("Joined", Player.HUMAN), ("Started", None), *left}
