from functools import partial

import pytest

from tests.support import table as support

dealt = partial(support.dealt, variant="scat")


@pytest.mark.parametrize(
    ("hands", "rules", "lives"),
    [
        (("QD JD 3S", "10C 8C 3H", "6S 5H 4D"), {}, [3, 3, 2]),
        (("QD JD 3S", "6C 2S 3H", "6S 5H 4D"), {}, [3, 2, 2]),
        (("6S 5H 4D", "QD JD 3S", "10C 8C 3H"), {}, [1, 3, 3]),  # the knocker alone is lowest
        (("6S 5H 4D", "QD JD 3S", "10C 8C 3H"), {"knocker_penalty": 1}, [2, 3, 3]),
        (("6S 5H 4D", "QD JD 3S", "6C 2S 3H"), {}, [3, 3, 2]),  # the knocker shares the lowest
        (("KS KH QD", "3S 3H 3D", "JC 2C 5H"), {"three_of_a_kind": 30}, [1, 3, 3]),
        (("KS KH QD", "3S 3H 3D", "JC 2C 5H"), {}, [3, 2, 3]),
    ],
)
def test_the_lowest_hand_loses(hands, rules, lives):
    assert dealt(*hands, then="9H", **rules).play("knock", "pass", "pass").lives == lives


def test_31_costs_everyone_else_a_life_at_once_and_voids_a_knock_made_with_it():
    table = dealt("AD JD 3S", "10C 8C 3H", "KS QS JS", then="10D", knock_after_move=True)
    table.play("draw_upcard", "discard 3S knock")
    assert (table.result.reason, table.result.knocker, table.lives) == ("thirty_one", None, [3, 2, 2])


def test_dealt_31s_end_the_round_before_any_turn():
    table = dealt("10C 8C 3H", "AD JD QD", "AH JH QH", then="9H")
    assert (table.result.reason, table.result.losers, table.game.round.number) == ("thirty_one", (0,), 2)


def test_a_free_ride_keeps_a_seat_in_at_no_lives():
    hands = ("QD JD 3S", "6S 5H 4D")
    riding = dealt(*hands, then="9H", lives=1).play("knock", "pass").game
    assert (riding.status, riding.seats[1].lives, riding.seats[1].out) == ("playing", 0, False)
    sunk = dealt(*hands, then="9H", lives=1, free_ride=False).play("knock", "pass").game
    assert (sunk.status, sunk.winner, sunk.seats[1].out) == ("finished", 0, True)


def test_a_seat_that_is_out_gets_no_cards_and_no_deal():
    table = dealt("6S 5H 4D", "QD JD 3S", "10C 8C 3H", then="9H", lives=1).play("knock", "pass", "pass")
    round = table.game.round
    assert (table.lives, round.dealer, round.order, round.hands[0]) == ([0, 1, 1], 1, (2, 1), ())
