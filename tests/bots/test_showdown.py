"""Advanced judges many showdowns at once with rules of its own, which must be the game's."""

from random import Random

import numpy as np
import pytest

from tests.support.table import Table, every_house
from thirty_one.bots.advanced.position import Position
from thirty_one.bots.advanced.showdown import outcomes
from thirty_one.bots.arena.match import had_a_good_round
from thirty_one.bots.basic import basic
from thirty_one.bots.seat import ask
from thirty_one.engine.setup import Setup
from thirty_one.engine.variants import VARIANTS
from thirty_one.engine.view import view


@pytest.mark.parametrize("variant", VARIANTS)
def test_advanced_and_the_rules_agree_on_who_had_a_good_round(variant):
    chance, reasons = Random(variant), set()
    for rules in chance.sample(list(every_house(variant)), 12):
        rules |= {"points_to_win": 4} if variant == "classic" else {}
        table = Table(
            Setup(None, ("basic",) * chance.randint(1, 4), variant, rules), chance.randbytes(32).hex()
        )
        while not table.game.over:
            before = table.game
            table.move(ask(basic, before, []))
            ending = next((game.last_round for game in table.games[before.version :] if not game.round), None)
            if ending is None:
                continue
            mover = before.round.turn
            position = Position(view(before, mover), [])
            shown = sorted(ending.hands, key=lambda hand: (hand.seat < mover, hand.seat))
            levels = position.hands.level[[position.hands.number(hand.cards) for hand in shown]]
            knocker = [*(hand.seat for hand in shown), None].index(ending.knocker)
            good = outcomes(position, levels[:, None, None], np.int8(knocker))[0].item()
            assert good == (mover in had_a_good_round(ending)), ending
            reasons.add(ending.reason)
    assert reasons >= {"knock", "thirty_one"}
