from functools import partial

import pytest

from tests.support import table as support
from thirty_one.engine.seen import seen
from thirty_one.engine.view import view
from thirty_one.errors import Refusal

dealt = partial(support.dealt, variant="schwimmen")
TWO = ("QD JD 7S", "10C 8H 9S")


def test_the_dealer_chooses_before_the_table_is_turned():
    table = dealt(*TWO, then="KH 9D 8C")
    before = view(table.game, 1)
    assert (before.round.phase, before.round.turn, before.round.table) == ("choose", 1, None)
    assert [str(move) for move in before.legal_moves] == ["swap_all", "pass"]

    after = view(table.play("swap_all").game, 1)

    assert (after.round.phase, after.round.turn, after.round.stock) == ("swap", 0, 23)
    assert (after.you.hand, set(after.round.table)) == (("KH", "9D", "8C"), {"10C", "8H", "9S"})
    assert after.seats[1].known_cards == ()
    assert (seen(table.log[-2], 1).took, seen(table.log[-2], 0).took) == (("KH", "9D", "8C"), None)


def test_when_all_pass_the_table_is_replaced_and_the_dealers_choice_is_no_pass():
    table = dealt(*TWO, then="KH 9D 8C 7H 7D JS").play("pass", "pass")
    assert (table.game.round.table, table.game.round.passes) == (("KH", "9D", "8C"), 1)
    round = table.play("pass").game.round
    assert (round.table, round.discards, round.passes) == (("7H", "7D", "JS"), ("KH", "9D", "8C"), 0)


def test_a_swap_or_a_knock_breaks_a_run_of_passes():
    table = dealt(*TWO, then="KH 9D 8C").play("pass", "pass", "swap 8H 8C", "pass")
    assert table.game.round.table == ("KH", "9D", "8H")
    table = dealt(*TWO, "AH 7C 8D", then="KH 9D 8C").play("pass", "pass", "pass", "knock", "pass")
    assert table.game.round.table == ("KH", "9D", "8C")


def test_all_passing_with_fewer_than_three_in_the_stock_is_a_showdown():
    table = dealt(*TWO, then="KH 9D 8C").play("pass", *["pass"] * 15)
    assert (table.result, len(table.game.round.stock)) == (None, 2)
    assert (table.play("pass").result.reason, table.result.losers) == ("stock", (1,))


def test_31_is_a_showdown_at_once_and_voids_a_knock_made_with_it():
    table = dealt(*TWO, "KS QS 7H", then="AD 9D 8C").play("pass", "swap 7S AD knock")
    assert (table.result.reason, table.result.knocker, table.lives) == ("thirty_one", None, [3, 2, 3])


def test_three_aces_go_before_a_31_and_cost_everyone_else():
    table = dealt("AS AH AC", "AD KD QD", "10C 8H 9S", then="7H 9D 8C", three_of_a_kind=0)
    assert (table.result.reason, table.result.hands[0].score, table.lives) == ("three_aces", 32, [3, 2, 2])


def test_a_seat_with_31_never_loses_a_life():
    assert dealt("AD KD QD", "AH KH QH", then="7H 9D 8C").result.losers == ()


def test_a_31_on_the_table_counts_only_once_it_is_taken():
    assert dealt(*TWO, then="AH KH QH").play("pass").result is None
    assert dealt(*TWO, then="AH KH QH").play("swap_all").result.reason == "thirty_one"


def test_three_of_a_kind_beats_30():
    assert dealt("10H KH QH", "8S 8D 8C", then="7H 9D 7C").play("pass", "knock", "pass").lives == [2, 3]


def test_a_knocker_who_shares_the_lowest_score_loses_too_unless_all_would_be_out():
    tied, moves = ("QD 8S 7H", "10C 8H 9S"), ("pass", "knock", "pass")
    assert dealt(*tied, then="KH 9D 8C", knocker_penalty=2).play(*moves).lives == [2, 2]
    table = dealt(*tied, then="KH 9D 8C", lives=1, free_ride=False).play(*moves)
    assert (table.lives, table.result.losers, table.game.round.dealer) == ([1, 1], (), 0)


def test_the_dealers_choice_does_not_count_toward_the_turn_limit():
    table = dealt(*TWO, then="KH 9D 8C").play("pass", *["swap_all"] * 199)
    assert table.result is None
    assert table.play("swap_all").result.reason == "turn_limit"


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ((), "knock", "As dealer"),
        ((), "swap_all knock", "As dealer"),
        ((), "swap 10C KH", "As dealer"),
        (("pass",), "pass knock", "cannot carry a knock"),
        (("pass",), "swap 10C KH", "do not hold 10C"),
        (("pass",), "swap QD AS", "AS is not on the table"),
        (("pass",), "draw_stock", "no draw_stock"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(before, move, reason):
    with pytest.raises(Refusal, match=reason):
        dealt(*TWO, then="KH 9D 8C").play(*before, move)
