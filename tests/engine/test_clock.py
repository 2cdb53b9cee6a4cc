from datetime import timedelta

from tests.support.table import NOON, Table, dealt
from thirty_one.engine import seating
from thirty_one.engine.clock import deadline, due_at
from thirty_one.engine.setup import Setup


def left(table):
    return (deadline(table.game) - table.now).total_seconds()


def test_one_deadline_covers_a_whole_turn_and_a_later_rounds_first_has_ten_seconds_more():
    table = dealt("KH 5D 2C", "QS 6H 3C", then="8H 4D", turn_seconds=30)
    assert left(table) == 30
    assert left(table.wait(20).play("draw_stock")) == 10
    assert left(table.wait(5).play("discard 4D knock")) == 30
    assert left(table.play("pass")) == 40
    assert left(table.play("knock")) == 30


def test_the_dealers_choice_has_a_clock_of_its_own():
    table = dealt("QD JD 7S", "10C 8H 9S", then="KH 9D 8C", variant="schwimmen", turn_seconds=30)
    assert left(table.wait(20)) == 10
    assert left(table.play("pass")) == 30


def test_a_bots_turn_has_no_deadline_and_is_due_at_once():
    table = dealt("KH 5D 2C", "QS 6H 3C", then="8H", turn_seconds=30).wait(5)
    table.add(seating.leave(table.game, 0))
    assert (deadline(table.game), due_at(table.game)) == (None, table.now)


def test_a_game_waits_a_day_whoever_comes_and_then_lasts_30_days_from_each_event():
    table = Table(Setup(opponents=("human", "human"))).wait(3600)
    table.add(seating.join(table.game, 1, None, None))
    assert due_at(table.game) == NOON + timedelta(days=1)
    assert due_at(table.fill().game) == table.now + timedelta(days=30)
