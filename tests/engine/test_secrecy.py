"""Twin games with the same public moves, which differ only in cards that one caller cannot see."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.support.table import Table, dealt, every_house, reshuffling
from thirty_one.engine import events as e
from thirty_one.engine.clock import as_timed_out
from thirty_one.engine.decide import decide
from thirty_one.engine.moves import Move
from thirty_one.engine.seen import seen
from thirty_one.engine.setup import Setup
from thirty_one.engine.variants import VARIANTS
from thirty_one.engine.view import view
from thirty_one.errors import Refusal


def all_that_is_told(table, seat):
    errors = []
    for card in VARIANTS[table.game.variant].pack if seat is not None else ():
        own = table.game.round.hands[seat][0]
        for move in (Move("discard", card), Move("swap", card, card), Move("swap", own, card)):
            try:
                decide(table.game, seat, move)
            except Refusal as refusal:
                errors.append((move, refusal.code, refusal.detail, refusal.facts))
    return [view(game, seat) for game in table.games], [seen(entry, seat) for entry in table.log], errors


def stacked(variant, rules, seats, deck):
    setup = Setup(
        opponents=("human",) * (seats - 1), variant=variant, rules=rules, deal=e.Deal(decks=(deck,))
    )
    return Table(setup).fill()


def ever_in_sight(table, seat):
    """Worked out from where the cards lay, not from the views under test."""
    rounds = [game.round for game in table.games if game.round]
    hands = [round.hands[seat] for round in rounds if seat is not None]
    face_up = [round.discards + (round.table if round.phase == "swap" else ()) for round in rounds]
    return {card for pile in hands + face_up for card in pile}


def shape(table):
    return [(type(entry.event), getattr(entry.event, "seat", None)) for entry in table.log]


@pytest.mark.parametrize("variant", VARIANTS)
def test_shuffling_the_cards_that_a_caller_never_saw_changes_nothing_that_they_are_told(variant):
    for number, rules in enumerate(every_house(variant)):
        chance, pack, compared = Random(number), VARIANTS[variant].pack, 0
        for _ in range(40):
            seats, deck = chance.randint(2, 5), tuple(chance.sample(pack, len(pack)))
            seat = chance.choice([None, *range(seats)])
            table, moves = stacked(variant, rules, seats, deck), []
            for _ in range(chance.randrange(14)):
                moves += [] if table.result else [table.random_move(chance)]
            hidden = sorted(set(pack) - ever_in_sight(table, seat))
            swap = dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True))
            twin = stacked(variant, rules, seats, tuple(swap.get(card, card) for card in deck))
            try:
                for move in moves:
                    twin.move(move)
            except (Refusal, AssertionError):
                continue  # a hidden hand of the twin's came to 31, which all may see
            if not table.result and shape(twin) == shape(table):
                assert twin.game != table.game
                assert all_that_is_told(twin, seat) == all_that_is_told(table, seat)
                if (compared := compared + 1) == 3:
                    break
        assert compared == 3


@pytest.mark.parametrize("seat", [1, None])
@pytest.mark.parametrize("discard", ["2C", "4D", "KH"])
def test_nothing_tells_which_card_came_from_the_stock_not_even_the_showdown(seat, discard):
    moves = ("draw_stock", f"discard {discard} knock", "pass")
    table = dealt("KH 5D 2C", "QS 6H 3C", then="8H 4D").play(*moves)
    twin = dealt("4D KH 5D", "QS 6H 3C", then="8H 2C").play(*moves)
    assert all_that_is_told(twin, seat) == all_that_is_told(table, seat)


@pytest.mark.parametrize("seat", [1, None])
def test_an_automatic_knock_looks_like_any_other_even_when_the_clock_makes_it(seat):
    table = dealt("KH QD 2C", "QS 6H 3C", then="8H AD", turn_seconds=5).play("draw_stock")
    twin = dealt("KH QD 2C", "QS 6H 3C", then="8H 9D", turn_seconds=5).play("draw_stock")
    table.add(as_timed_out(decide(table.game, 0, Move("discard", "2C")), 0))
    twin.add(as_timed_out(decide(twin.game, 0, Move("discard", "2C", knock=True)), 0))
    assert all_that_is_told(twin, seat) == all_that_is_told(table, seat)
    assert (seen(table.log[-1], 0).automatic, seen(twin.log[-1], 0).automatic) == (True, False)


@pytest.mark.parametrize(("variant", "seats"), [("classic", 2), ("scat", 5), ("scat", 16)])
def test_the_order_of_a_new_stock_changes_nothing_that_anyone_is_told(variant, seats):
    table, twin = reshuffling(variant, seats), reshuffling(variant, seats)
    first = len(table.log)
    *turns, restocked = (entry.event for entry in table.burn(51 - 3 * seats).log[first:])
    twin.add([*turns, replace(restocked, cards=restocked.cards[::-1])])
    assert twin.game.round.stock != table.game.round.stock
    drawer = table.game.round.turn
    assert all_that_is_told(twin, drawer) == all_that_is_told(table, drawer)

    moves = "draw_stock", f"discard {table.game.round.hands[drawer][0]}"
    table.play(*moves)
    twin.play(*moves)
    for seat in (None, table.game.round.turn):
        assert all_that_is_told(twin, seat) == all_that_is_told(table, seat)
