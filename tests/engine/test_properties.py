"""What holds in every game: random play under every house rule, at small and full tables."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.support.table import Table, every_house, reshuffling
from thirty_one.bots.basic import basic
from thirty_one.bots.seat import ask
from thirty_one.engine.decide import decide, legal_moves
from thirty_one.engine.events import Act, Dealt, Restocked, RoundEnded
from thirty_one.engine.moves import KINDS, Move
from thirty_one.engine.record import read_record, write_record
from thirty_one.engine.setup import Setup
from thirty_one.engine.variants import VARIANTS
from thirty_one.engine.verify import verify
from thirty_one.errors import Refusal
from thirty_one.features.games.storage.codec import read_state, write_state


def tables(variant):
    for number, rules in enumerate(every_house(variant)):
        if rules.get("points_to_win") == 2:
            rules["points_to_win"] = 15  # classic has the fewest house rules, so its games are longer
        chance = Random(f"{variant} {number}")
        seats = (2, 3, chance.randint(4, 8), VARIANTS[variant].max_seats)[chance.randrange(4)]
        setup = Setup(opponents=("human",) * (seats - 1), variant=variant, rules=rules, turn_seconds=9)
        yield Table(setup, chance.randbytes(32).hex()).fill(), chance


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_round_and_game_ends_and_every_card_is_always_in_exactly_one_place(variant):
    reasons = set()
    for table, chance in tables(variant):
        knocking, habit = chance.choice((0, 0.1, 0.5)), chance.choice((None, "improve", "pass"))
        while not table.game.over:
            if habit == "improve" and chance.random() < 0.7:  # or a 31 would hardly ever come
                table.move(replace(ask(basic, table.game, []), knock=False))
            elif habit == "pass" and table.game.round.phase == "swap" and chance.random() < 0.9:
                table.play("pass")
            else:
                table.random_move(chance, knocking)
            assert table.game.round is None or table.game.round.turns < 200 + len(table.game.seats)
            assert table.game.version < 50_000
        for game in table.games:
            if round := game.round:
                cards = [
                    card for pile in (*round.hands, round.stock, round.discards, round.table) for card in pile
                ]
                assert sorted(cards) == sorted(VARIANTS[variant].pack)
                assert set(round.known) <= {card for hand in round.hands for card in hand}
                assert [bool(hand) for hand in round.hands] == [not seat.out for seat in game.seats]
            reasons.add(game.last_round and game.last_round.reason)
        assert all(read_state(write_state(game)) == game for game in table.games[::17])
    assert reasons >= {"knock", "stock", "thirty_one"}


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_legal_move_is_accepted_and_each_other_move_refused(variant):
    for table, chance in tables(variant):
        for _ in range(25):
            if table.game.over:
                break
            game, round = table.game, table.game.round
            cards = [*round.hands[round.turn], *round.table, *chance.sample(VARIANTS[variant].pack, 2)]
            accepted = set()
            for move in conceivable_moves(cards, game.version):
                try:
                    assert decide(game, round.turn, move)
                    accepted.add(move)
                except Refusal as refusal:
                    assert refusal.code == "illegal_move"
            assert accepted == set(legal_moves(game, round.turn)) != set()
            other = round.left_of(round.turn)
            assert legal_moves(game, other) == ()
            with pytest.raises(Refusal, match="turn"):
                decide(game, other, next(iter(accepted)))
            table.random_move(chance)


@pytest.mark.parametrize(
    ("variant", "rules"), [("classic", {"points_to_win": 3}), ("scat", {"lives": 1, "free_ride": False})]
)
@pytest.mark.parametrize("first_lap_knock", [True, False])
def test_at_16_seats_with_reshuffling_every_seat_has_a_turn_in_each_round_that_no_31_cuts_short(
    variant, rules, first_lap_knock
):
    table, chance = reshuffling(variant, first_lap_knock=first_lap_knock, **rules), Random(variant)
    while not table.game.over:
        table.random_move(chance)
    full_rounds = restocks = 0
    for event in (entry.event for entry in table.log):
        if isinstance(event, Dealt):
            waiting = set(event.order)
        elif isinstance(event, Act):
            waiting.discard(event.seat)
        elif isinstance(event, RoundEnded) and event.result.reason != "thirty_one":
            assert not waiting and event.result.reason != "stock"
            full_rounds += 1
        restocks += isinstance(event, Restocked)
    assert full_rounds >= 3 and restocks >= 3
    assert verify(read_record(write_record(table.game, table.log))).game.seats == table.game.seats


def conceivable_moves(cards, version):
    for kind, names in KINDS.items():
        for card in cards if "card" in names else [None]:
            for take in cards if "take" in names else [None]:
                yield from (Move(kind, card, take, knock, version) for knock in (False, True))
