"""A variant is one class and a place in the registry."""

from random import Random

import pytest

from tests.support.table import Table, dealt
from thirty_one.api.text.table import draw
from thirty_one.bots.levels import LEVELS
from thirty_one.bots.seat import ask
from thirty_one.engine.cards import SHORT_PACK
from thirty_one.engine.record import read_record, write_record
from thirty_one.engine.rules import Rules
from thirty_one.engine.seen import seen
from thirty_one.engine.setup import Setup
from thirty_one.engine.turns.draw_and_discard import DrawAndDiscard
from thirty_one.engine.variants import VARIANTS
from thirty_one.engine.variants.lives import WithLives
from thirty_one.engine.verify import verify
from thirty_one.engine.view import view
from thirty_one.features.games.terminal import Report


class ShortScat(WithLives):
    name = "short_scat"
    summary = "Draw and discard with 32 cards, and no sudden end."
    pack = SHORT_PACK
    max_seats = 6
    turns = DrawAndDiscard()
    defaults = Rules("same_suit", 30, knock_after_move=True, lives=1, free_ride=False, knocker_penalty=1)
    spares_a_tied_knocker = True


@pytest.mark.parametrize("level", LEVELS)
def test_every_bot_plays_a_new_variant_and_its_record_verifies(monkeypatch, level):
    monkeypatch.setitem(VARIANTS, ShortScat.name, ShortScat())
    table = Table(Setup(opponents=(level, level), variant="short_scat"), Random(1).randbytes(32).hex())
    while not table.game.over:
        table.move(
            ask(LEVELS[level], table.game, [seen(entry, table.game.round.turn) for entry in table.log])
        )

    assert "has won" in draw(Report.of(table.game, view(table.game, 0), table.log))
    assert verify(read_record(write_record(table.game, table.log))).game == table.game


def test_a_variant_with_lives_may_order_scores_its_own_way(monkeypatch):
    class HighestLoses(ShortScat):
        def strength(self, score):
            return -score

    monkeypatch.setitem(VARIANTS, ShortScat.name, HighestLoses())
    table = dealt("7S 8H 9D", "AH KH 7C", then="8C", variant="short_scat").play("knock", "pass")
    assert table.result.losers == (1,)
