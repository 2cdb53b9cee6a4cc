import pytest

from tests.support.table import dealt
from thirty_one.engine.decide import decide
from thirty_one.engine.moves import Move
from thirty_one.engine.view import view
from thirty_one.errors import Refusal


def test_the_highest_seat_deals_one_card_at_a_time_and_seat_0_begins():
    round = dealt("KH 5D 2C", "QS 6H 3C", "JD 7S 4C", then="8H").game.round
    assert round.hands == (("KH", "5D", "2C"), ("QS", "6H", "3C"), ("7S", "JD", "4C"))
    assert (round.dealer, round.turn, round.discards, len(round.stock)) == (2, 0, ("8H",), 42)


def test_the_next_round_is_dealt_at_once_by_the_next_seat():
    round = dealt("KH 5D 2C", "QS 6H 3C", "JD 7S 4C", then="8H").play("knock", "pass", "pass").game.round
    assert (round.number, round.dealer, round.turn) == (2, 0, 1)


@pytest.mark.parametrize(
    ("hands", "winners"),
    [
        (("KH QD 5C", "KS 6H 3C"), (0,)),
        (("KH 4D 5C", "KS 6H 8C"), (1,)),
        (("KH 6D 8C", "KS 7H 7C", "QS 5H 9C"), (0,)),  # the knocker takes a tie
        (("KH 4D 5C", "KS 7H 7C", "QS 5H 9C"), (1, 2)),
        (("10S 10H 10D", "AC AD JS"), (1,)),  # 32 beats 30
        (("AC AD AH", "10S 10H 10D"), (1,)),  # 30 beats 33
        (("10S 10H 9C", "AC AD AH"), (1,)),  # 33 beats 29
    ],
)
def test_the_hand_closest_to_31_takes_the_point(hands, winners):
    table = dealt(*hands, then="2H").play("knock", *["pass"] * (len(hands) - 1))
    assert (table.result.reason, table.result.knocker, table.result.winners) == ("knock", 0, winners)
    assert [seat.points for seat in table.game.seats] == [int(seat in winners) for seat in range(len(hands))]


@pytest.mark.parametrize(("set_score", "winner"), [(0, 0), (30, 0), (30.5, 1)])
def test_with_suits_three_of_a_kind_scores_what_the_house_says(set_score, winner):
    table = dealt("KH QH JH", "4S 4D 4C", then="2H", scoring="same_suit", three_of_a_kind=set_score)
    table.play("knock", "pass")
    assert [hand.score for hand in table.result.hands] == [30, set_score or 4]
    assert table.result.winners == (winner,)


def test_making_31_knocks_by_itself_even_where_a_knock_may_not_follow_a_move():
    table = dealt("AD AC 3S", "KS 6H 3C", then="9H", knock_after_move=False).play("draw_upcard", "discard 3S")
    assert (table.game.round.knocker, table.game.round.turn, table.log[-1].event.automatic) == (0, 1, True)


def test_a_dealt_31_waits_for_its_turn_and_is_that_turn():
    table = dealt("KH 5D 2C", "AC JD 10H", "QS 6H 3C", then="8H 4D")
    assert table.game.round.knocker is None
    table.play("draw_stock", "discard 4D")
    assert (table.game.round.knocker, table.game.round.turn) == (1, 2)


def test_a_31_made_in_the_last_lap_beats_the_knockers_31_and_every_later_one():
    table = dealt("AC JD 10H", "AD QD 3S", "AH JC 10S", then="KC").play("draw_upcard", "discard 3S")
    assert (table.result.reason, table.result.knocker, table.result.winners) == ("thirty_one", 0, (1,))


def test_a_dealt_31_takes_the_point_as_its_turn_begins_in_the_last_lap():
    table = dealt("KH 5D 2C", "AC JD 10H", then="8H").play("knock")
    assert (table.result.reason, table.result.winners) == ("thirty_one", (1,))


def test_four_cards_are_no_hand():
    table = dealt("QH 8D 7C", "KS 6H 3C", then="2H 6S").play("draw_stock")
    you = view(table.game, 0).you
    assert (table.game.round.knocker, you.drawn, you.score, len(you.hand)) == (None, "6S", None, 4)


def test_all_know_a_card_taken_face_up_until_it_is_discarded():
    table = dealt("KH 5D 2C", "QS 6H 3C", then="8H 4D 9S").play("draw_upcard", "discard 2C")
    assert [seat.known_cards for seat in view(table.game, None).seats] == [("8H",), ()]
    table.play("draw_stock", "discard 4D", "draw_stock", "discard 8H")
    assert [seat.known_cards for seat in view(table.game, None).seats] == [(), ()]
    assert view(table.game, None).round.discards == ("2C", "4D", "8H")


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ((), "pass", "only in the last lap"),
        ((), "discard KH", "Draw a card before"),
        ((), "swap_all", "no swap_all"),
        ((), "draw_stock knock", "cannot carry a knock"),
        (("draw_stock",), "draw_stock", "now discard"),
        (("draw_stock",), "knock", "now discard"),
        (("draw_stock",), "discard QS", "do not hold QS"),
        (("draw_upcard",), "discard 8H", "just taken"),
        (("knock",), "knock", "one knock a round"),
        (("knock", "draw_stock"), "discard 4D knock", "one knock a round"),
    ],
)
def test_an_illegal_move_is_refused_with_its_reason(before, move, reason):
    table = dealt("KH 5D 2C", "QS 6H 3C", then="8H 4D").play(*before)
    with pytest.raises(Refusal, match=reason) as refusal:
        table.play(move)
    assert refusal.value.code == "illegal_move"


def test_the_house_decides_whether_a_discard_may_carry_a_knock():
    moves = ("draw_stock", "discard 4D knock")
    assert dealt("KH 5D 2C", "QS 6H 3C", then="8H 4D").play(*moves).game.round.knocker == 0
    with pytest.raises(Refusal, match="instead of moving"):
        dealt("KH 5D 2C", "QS 6H 3C", then="8H 4D", knock_after_move=False).play(*moves)


def test_a_seat_waits_for_its_turn():
    with pytest.raises(Refusal) as refusal:
        decide(dealt("KH 5D 2C", "QS 6H 3C", then="8H").game, 1, Move("draw_stock"))
    assert refusal.value.code == "not_your_turn"


def throw_back(table, turns, knock_last=False):
    for turn in range(turns, 0, -1):
        table.play("draw_stock")
        table.move(Move("discard", table.game.round.drawn, knock=knock_last and turn == 1))
    return table


def test_the_last_stock_card_ends_the_round_and_a_knock_made_with_it_counts():
    table = throw_back(dealt("KH 5D 2C", "QS 5H 2D", then="8H"), 44)
    assert table.result is None
    throw_back(table, 1, knock_last=True)
    assert (table.result.reason, table.result.knocker, table.result.winners) == ("stock", 0, (0,))


def test_a_last_lap_that_is_complete_goes_before_an_empty_stock():
    table = throw_back(throw_back(dealt("KH 5D 2C", "QS 5H 2D", then="8H"), 44, knock_last=True), 1)
    assert (table.result.reason, table.result.winners) == ("knock", (1,))


def take_upcards(table, turns):
    for _ in range(turns):
        round = table.game.round
        table.play("draw_upcard", f"discard {round.hands[round.turn][0]}")
    return table


def test_the_200th_turn_ends_a_round_unless_someone_has_knocked():
    table = take_upcards(dealt("2S 3S 4S", "2H 3H 4H", then="5D"), 199)
    assert table.result is None
    assert take_upcards(table, 1).result.reason == "turn_limit"

    table = take_upcards(dealt("2S 3S 4S", "2H 3H 4H", then="5D"), 199).play("knock")
    assert table.result is None
    assert table.play("pass").result.reason == "knock"


def test_the_game_ends_when_one_seat_alone_has_the_points():
    won = dealt("KH QD 5C", "KS 6H 3C", then="2H", points_to_win=1).play("knock", "pass").game
    assert (won.status, won.winner, won.round) == ("finished", 0, None)
    level = (
        dealt("KH 4D 5C", "KS 7H 7C", "QS 5H 9C", then="2H", points_to_win=1)
        .play("knock", "pass", "pass")
        .game
    )
    assert (level.status, level.round.order) == ("playing", (1, 2, 0))
