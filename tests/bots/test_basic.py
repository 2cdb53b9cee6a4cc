import pytest

from tests.support.table import dealt
from thirty_one.bots.arena.match import Match
from thirty_one.bots.basic import basic
from thirty_one.bots.seat import ask


def basic_plays(table):
    move = ask(basic, table.game, [])
    table.move(move)
    return str(move)


def test_basic_takes_three_quarters_of_the_points_from_random():
    report = Match(("basic", "random"), seed="casual").run(2000, "rounds", cores=1)
    assert report.bots[0].share_of_points.low >= 0.75


@pytest.mark.parametrize(
    ("hand", "then", "moves"),
    [
        ("KS QH 2C", "10D 3C", ["draw_upcard", "discard 2C"]),
        ("KS QH 2C", "3D 9C", ["draw_stock", "discard 2C"]),  # the stock promises more than one point
        ("KS QH 9C", "3D 2C", ["draw_stock", "discard 2C"]),  # trying costs nothing
        ("AS AH 10C", "9D 2C", ["draw_upcard", "discard 10C"]),  # 32 comes down to 31
    ],
)
def test_basic_makes_the_most_of_its_last_turn(hand, then, moves):
    table = dealt("5S 6H 7C", hand, then=then).play("knock")
    assert [basic_plays(table) for _ in moves] == moves


def test_basic_takes_the_best_swap_in_the_last_lap():
    table = dealt("7S 8H 9C", "KS QS 7C", then="9S 10S 8D", variant="schwimmen").play("pass", "knock")
    assert basic_plays(table) == "swap 7C 10S"


@pytest.mark.parametrize(("hand", "move"), [("KS QS 9S", "knock"), ("KS QH 2C", "draw_stock")])
def test_basic_knocks_on_a_good_hand_only(hand, move):
    assert basic_plays(dealt(hand, "5S 6H 7C", then="3D 4C", variant="scat")) == move
