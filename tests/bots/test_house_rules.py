"""The bots under `empty_stock`, `first_lap_knock` and `higher_triple_wins`."""

import numpy as np
import pytest

from tests.bots.test_advanced import hints, what_the_mover_sees
from tests.support.table import Table, dealt, reshuffling
from thirty_one.bots import strength
from thirty_one.bots.advanced.guesses import Dice, Guesses
from thirty_one.bots.advanced.options import plans_for
from thirty_one.bots.advanced.play import play_for
from thirty_one.bots.advanced.position import Position
from thirty_one.bots.basic import basic
from thirty_one.bots.levels import LEVELS
from thirty_one.bots.seat import ask
from thirty_one.engine.setup import Setup
from thirty_one.engine.variants import VARIANTS

TRIPLES = {"scoring": "same_suit", "three_of_a_kind": 30, "higher_triple_wins": True}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_a_round_under_all_three(variant, level):
    rules = (
        TRIPLES
        | {"first_lap_knock": False}
        | ({} if variant == "schwimmen" else {"empty_stock": "reshuffle"})
    )
    table = Table(Setup(None, (level,) * 2, variant, rules))
    while not table.result:
        table.move(ask(LEVELS[level], table.game, what_the_mover_sees(table)[1]))
    assert table.result.reason in ("knock", "thirty_one")


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_plays_through_a_new_stock_at_a_full_table(level):
    table = reshuffling("scat", first_lap_knock=False).burn(2).play("draw_stock")
    for _ in range(4):
        table.move(ask(LEVELS[level], table.game, what_the_mover_sees(table)[1]))
    assert table.game.round.restocks == 1


def test_reshuffled_cards_are_unseen_again():
    table = reshuffling(seats=2).burn(45)
    position = Position(*what_the_mover_sees(table))
    round = table.game.round
    hidden = {*round.stock, *round.hands[round.left_of(round.turn)]}
    assert {position.hands.pack[card] for card in position.unseen} == hidden


@pytest.mark.parametrize("moves", [(), ("draw_stock",), ("draw_upcard",)])
def test_advanced_plays_on_past_the_stock_and_never_has_a_card_in_two_places(moves):
    sight, events = what_the_mover_sees(reshuffling(seats=15).burn(5).play(*moves))
    position = Position(sight, events)
    options = [plan.option for plan in plans_for(position, sight.legal_moves)]
    play = play_for(position, Guesses(position, Dice(position), 50), options)
    for turn in range(1, 45):
        play.move(turn % 15)
        assert not play.end_turn(np.array(True)).any()
    held = np.array([position.hands.cards[:, hand] for hand in play.held]).reshape(45, *play.top.shape)
    assert np.diff(np.sort(np.concatenate([held, play.middle]), axis=0), axis=0).all()


def test_advanced_reads_nothing_into_a_knock_that_was_not_allowed():
    def least_nerve(first_lap_knock):
        table = dealt("KD 5H 6C", "KS QH 7C", then="2D 9D 3S 4S 2S", first_lap_knock=first_lap_knock)
        position = Position(*what_the_mover_sees(table.burn(1)))
        [opponent] = position.opponents
        return opponent.nerve.max()

    assert least_nerve(False) == 0 < least_nerve(True)


def test_advanced_knows_that_a_knock_in_the_first_lap_is_a_31():
    table = dealt("AS KS 2H", "KH QD JC", then="3C QS", first_lap_knock=False).play(
        "draw_stock", "discard 2H"
    )
    assert hints(table)["pass"] == 0


def test_basic_and_advanced_trade_30_in_one_suit_for_three_of_a_kind():
    table = dealt("KH QH JH", "KS QS JS", then="7S 7H 7D", variant="schwimmen", **TRIPLES).play(
        "pass", "knock"
    )
    assert str(ask(basic, table.game, [])) == next(iter(hints(table))) == "swap_all"
    sight, _ = what_the_mover_sees(table)
    hands = "KS QS JS", "7S 7H 7D", "JS JH JD", "KS KH KD", "AS KS QS"
    strengths = [strength(sight, hand.split()) for hand in hands]
    assert strengths == sorted(set(strengths))
