"""A game keeps the rules and the shuffle that it began with."""

from random import Random

import pytest

from tests.support.table import Table
from thirty_one.engine.events import Dealt
from thirty_one.engine.record import Inconsistent, read_record, write_record
from thirty_one.engine.setup import Setup
from thirty_one.engine.shuffle import reshuffled, shuffled
from thirty_one.engine.variants.classic import Classic
from thirty_one.engine.verify import verify
from thirty_one.engine.versions import RULES, SHUFFLES
from thirty_one.features.games.storage.codec import read_state, write_state

SETUP = Setup(opponents=("basic",) * 15, rules={"points_to_win": 2, "empty_stock": "reshuffle"})


class LowestWins(Classic):
    def strength(self, score):
        return -score


def played(table):
    table.play_out(Random(0))
    return [entry.event for entry in table.log[1:]], read_record(write_record(table.game, table.log))


@pytest.mark.parametrize(
    ("versions", "later"),
    [
        (SHUFFLES, SHUFFLES[1]._replace(deck=lambda *arguments: shuffled(*arguments)[::-1])),
        (SHUFFLES, SHUFFLES[1]._replace(stock=lambda *arguments: reshuffled(*arguments)[::-1])),
        (RULES, {"classic": LowestWins()}),
    ],
)
def test_a_later_version_applies_to_new_games_only_and_verify_picks_by_the_record(
    monkeypatch, versions, later
):
    undisturbed, _ = played(Table(SETUP))
    running = Table(SETUP)
    monkeypatch.setitem(versions, max(versions) + 1, later)
    new = Table(SETUP)
    assert read_state(write_state(new.game)) == new.game

    (old_events, old_record), (new_events, new_record) = played(running), played(new)

    assert old_events == undisturbed != new_events
    assert sum(isinstance(event, Dealt) for event in old_events) > 1
    assert (verify(old_record).game, verify(new_record).game) == (running.game, new.game)
    monkeypatch.undo()
    with pytest.raises(Inconsistent, match="does not know"):
        verify(new_record)
