"""`empty_stock`, `first_lap_knock` and `higher_triple_wins`, by example."""

import msgspec
import pytest

from tests.support.table import SAMPLED_RULES, Table, dealt, reshuffling
from thirty_one.bots.seat import MEMORY
from thirty_one.engine.cards import FULL_PACK
from thirty_one.engine.decide import legal_moves
from thirty_one.engine.events import Restocked
from thirty_one.engine.seen import seen
from thirty_one.engine.setup import Setup, create_rematch
from thirty_one.engine.variants import VARIANTS
from thirty_one.engine.view import view
from thirty_one.errors import Refusal

TRIPLES = {"scoring": "same_suit", "three_of_a_kind": 30}


def last_kinds(table, count):
    return [seen(entry, None).kind for entry in table.log[-count:]]


def may_knock(table):
    return any(move.knock or move.kind == "knock" for move in legal_moves(table.game, table.game.round.turn))


def full_table(fourth_hand="2S 2H 2D", **rules):
    """Sixteen seats, of which only seat 3 can have 31."""
    rest = sorted(set(FULL_PACK) - set(fourth_hand.split()), key=lambda card: (card[0] == "A", card))
    hands = [" ".join(rest[start : start + 3]) for start in range(0, 45, 3)]
    hands.insert(3, fourth_hand)
    return dealt(*hands, then=" ".join(rest[45:]), empty_stock="reshuffle", **rules)


@pytest.mark.parametrize("variant", ["classic", "scat"])
def test_the_discards_under_the_upcard_become_the_stock(variant):
    table = reshuffling(variant, seats=2).burn(45)
    pile, round = table.games[-2].round.discards, table.game.round
    assert last_kinds(table, 2) == ["discarded", "restocked"] and table.result is None
    assert round.discards == pile[-1:] and sorted(round.stock) == sorted(pile[:-1])
    assert round.stock not in (pile[:-1], pile[-2::-1])
    told = seen(table.log[-1], round.turn)
    assert (told.stock, told.cards, view(table.game, 0).round.stock) == (45, None, 45)
    assert table.play("draw_stock").game.round.drawn == round.stock[0]


def test_the_last_lap_gets_new_stocks_but_its_last_turn_does_not():
    table = full_table().play("knock").burn(15)
    assert sum(isinstance(entry.event, Restocked) for entry in table.log) == 4
    assert last_kinds(table, 3) == ["discarded", "round_ended", "dealt"] and table.result.reason == "knock"


def test_the_new_stock_comes_after_the_movers_knock_and_before_the_next_seats():
    table = full_table().burn(2).play("draw_stock")
    table.play(f"discard {table.game.round.drawn} knock")
    assert last_kinds(table, 3) == ["discarded", "knocked", "restocked"]
    assert last_kinds(full_table("AS KS QS").burn(3), 3) == ["discarded", "restocked", "knocked"]


def test_the_turn_limit_counts_on_across_new_stocks():
    table = full_table().burn(199)
    assert table.result is None
    assert table.burn(1).result.reason == "turn_limit"


def test_a_bot_remembers_the_whole_of_the_longest_round():
    table = full_table().burn(199).play("draw_stock")
    table.play(f"discard {table.game.round.drawn} knock").burn(14).play("draw_stock")
    assert 500 < table.game.version - table.game.round.first_version + 1 <= MEMORY


def test_a_pile_of_just_the_upcard_makes_no_stock(monkeypatch):
    monkeypatch.setattr(VARIANTS["classic"], "max_seats", 17)
    table = reshuffling(seats=17, points_to_win=1)
    assert table.result.reason == "stock" and table.game.over


def test_a_new_stock_does_not_restart_the_clock():
    table = full_table(turn_seconds=5).burn(3)
    assert table.game.round.deadline == table.games[-2].round.deadline is not None


@pytest.mark.parametrize("variant", ["classic", "scat"])
def test_nobody_may_knock_before_their_second_turn(variant):
    hands = "KH 5D 2C", "QS 6H 3C", "9S 8D 4C"
    rules = {"first_lap_knock": False, "knock_after_move": True}
    table = dealt(*hands, then="8H 4D 5S 6S 7S", variant=variant, **rules)
    for _ in hands:
        assert not may_knock(table)
        with pytest.raises(Refusal, match="may not knock on your first turn"):
            table.play("knock")
        drawn = table.play("draw_stock").game.round.drawn
        with pytest.raises(Refusal, match="may not knock on your first turn"):
            table.play(f"discard {drawn} knock")
        table.play(f"discard {drawn}")
    table.play("knock", "pass", "pass")
    assert table.result.knocker == 0 and not may_knock(table)


def test_the_schwimmen_dealers_choice_is_not_a_first_turn():
    table = dealt("7S 8H 9C", "KS QH 7C", then="9S 10H 8D", variant="schwimmen", first_lap_knock=False)
    assert [may_knock(table.play(move)) for move in ("pass", "swap_all", "pass")] == [False, False, True]


def test_a_31_acts_in_the_first_lap_all_the_same():
    moves = "draw_upcard", "discard 2H"
    assert dealt("AS KS QS", "2C 3D 4H", then="5D", first_lap_knock=False).game.round.knocker == 0
    assert (
        dealt("AS KS 2H", "2C 3D 4H", then="QS", first_lap_knock=False).play(*moves).game.round.knocker == 0
    )
    scat = dealt("AS KS 2H", "2C 3D 4H", then="QS", variant="scat", first_lap_knock=False).play(*moves)
    assert scat.result.reason == "thirty_one"


@pytest.mark.parametrize(
    ("lower", "higher"),
    [
        ("KS KH KD", "AS AH AD"),
        ("QS QH QD", "KS KH KD"),
        ("10S 10H 10D", "JS JH JD"),
        ("9S 9H 9D", "10S 10H 10D"),
        ("KS QS JS", "2S 2H 2D"),
    ],
)
@pytest.mark.parametrize("wins", [True, False])
def test_the_higher_three_of_a_kind_beats_a_knocker_with_the_same_score(lower, higher, wins):
    classic, scat = (
        dealt(lower, higher, then="3C", variant=variant, higher_triple_wins=wins, **TRIPLES).play(
            "knock", "pass"
        )
        for variant in ("classic", "scat")
    )
    assert classic.result.winners == ((1,) if wins else (0,))
    assert scat.lives == ([1, 3] if wins else [3, 2])
    assert [hand.score for hand in classic.result.hands + scat.result.hands] == [30] * 4


@pytest.mark.parametrize(("other", "losers"), [("7S 7H 7D", (1,)), ("AC QC JC", (0,)), ("AS AH AD", (0,))])
def test_in_schwimmen_three_kings_beat_three_sevens_but_no_higher_score(other, losers):
    table = dealt("KS KH KD", other, then="8C 9C 8D", variant="schwimmen", higher_triple_wins=True)
    assert (table.result or table.play("pass", "knock", "pass").result).losers == losers


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_rule_is_stored_only_if_it_is_changed_but_always_shown(variant):
    defaults = msgspec.to_builtins(VARIANTS[variant].defaults)
    for wishes, named in ((defaults, set()), (defaults | {"first_lap_knock": False}, {"first_lap_knock"})):
        table = Table(Setup(variant=variant, rules=wishes))
        for created in (table.log[0].event, create_rematch(table.game, 0, None, "00", None, None)):
            assert msgspec.to_builtins(created.rules).keys() & SAMPLED_RULES == named
        for shown in (view(table.game, 0), seen(table.log[0], None)):
            assert msgspec.to_builtins(shown.rules) == wishes
