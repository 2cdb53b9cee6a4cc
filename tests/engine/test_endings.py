"""Removing people, declining, the first dealer, standings and downtime."""

import json
from datetime import timedelta
from random import Random

import pytest

from tests.support.table import NOON, Table, dealt, every_house
from thirty_one.engine import seating
from thirty_one.engine.clock import Outage, deadline, without_downtime
from thirty_one.engine.decide import decide, legal_moves
from thirty_one.engine.events import Left, RoundEnded
from thirty_one.engine.record import Inconsistent, read_record, write_record
from thirty_one.engine.removal import kick, time_out
from thirty_one.engine.setup import Setup
from thirty_one.engine.standings import standings
from thirty_one.engine.variants import VARIANTS
from thirty_one.engine.verify import verify
from thirty_one.engine.view import view
from thirty_one.errors import Refusal


def let_the_clock_move(table, chance):
    game = table.wait(30).game
    move = chance.choice(legal_moves(game, game.round.turn))
    table.add(time_out(game, decide(game, game.round.turn, move)))


def people(game):
    return [number for number, seat in enumerate(game.seats) if seat.player == "human"]


def unruly_game(variant, rules, chance):
    """People decline, time out, leave and kick each other, at random."""
    seats, clock = chance.randint(2, 7), chance.choice((None, 9))
    setup = Setup(
        opponents=("human",) * (seats - 1),
        variant=variant,
        rules=rules,
        turn_seconds=clock,
        first_dealer=chance.randrange(seats),
        forfeit_after=clock and chance.choice((None, 1, 2)),
    )
    table = Table(setup, chance.randbytes(32).hex())
    if chance.random() < 0.3:
        table.add(seating.decline(table.game, chance.randrange(1, seats), "Declined"))
    table.fill()
    while not table.game.over:
        game, luck = table.game, chance.random()
        if luck < 0.01:
            table.add(seating.leave(game, chance.choice(people(game))))
        elif luck < 0.1:
            by, target = chance.choice(people(game)), chance.choice([*people(game), game.round.turn])
            try:
                table.add(kick(game, by, target, table.wait(chance.choice((1, 120))).now))
            except Refusal as refusal:
                assert refusal.code in ("too_early", "invalid_request")
        elif luck < 0.2 and deadline(game):
            let_the_clock_move(table, chance)
        else:
            table.random_move(chance, knocking=0.5)
        assert table.game.version < 50_000
    return table


def merits(table):
    """By seat, worked out from the log and the states along the way, and not from what `standings` uses."""
    found = {
        number: (1, seat.points) for number, seat in enumerate(table.game.seats) if seat.player != "closed"
    }
    if table.game.rules.lives:
        rounds = [entry.event.result for entry in table.log if isinstance(entry.event, RoundEnded)]
        found = {
            seat: (
                1,
                sum(hand.seat == seat for each in rounds for hand in each.hands)
                + (seat == table.game.winner),
            )
            for seat in found
        }
    for before, entry in zip(table.games, table.log[1:], strict=False):
        if isinstance(entry.event, Left) and before.round and not before.seats[entry.event.seat].out:
            found[entry.event.seat] = (0, entry.version)
    return found


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_such_game_ends_its_record_verifies_and_its_standings_rank_every_seat(variant):
    met = set()
    for number, rules in enumerate(list(every_house(variant))[::-1][:24] * 2):
        table = unruly_game(variant, rules, Random(f"{variant} {number}"))
        assert verify(read_record(write_record(table.game, table.log))).game.seats == table.game.seats
        met |= {
            (entry.event.player, entry.event.reason) for entry in table.log if isinstance(entry.event, Left)
        }
        ranked, merit = view(table.game, None).standings, merits(table)
        assert (ranked is None) == (table.game.status == "abandoned")
        if ranked:
            assert sorted(each.seat for each in ranked) == sorted(merit)
            assert [each.place for each in ranked] == sorted(each.place for each in ranked)
            for each in ranked:
                assert each.place == 1 + sum(other > merit[each.seat] for other in merit.values())
                assert each.forfeited == (merit[each.seat][0] == 0)
            met.add("standings")
    assert met == {"standings", ("closed", None), ("basic", None), ("basic", "kicked"), ("basic", "absent")}


def test_a_person_who_leaves_while_ahead_is_placed_last_although_their_seat_wins():
    table = dealt("KH QD 9C", "QS 6H 3C", "JS 6D 3H", then="8H", points_to_win=1).play("knock")
    table.add(seating.leave(table.game, 0))
    table.play("pass", "pass")
    assert table.game.winner == 0
    assert [(each.seat, each.place, each.forfeited) for each in standings(table.game)] == [
        (1, 1, False),
        (2, 1, False),
        (0, 3, True),
    ]


@pytest.mark.parametrize(("chosen", "dealer"), [(None, 3), (4, 3), (3, 3), (2, 1), (1, 1), (0, 0)])
def test_the_first_dealer_is_the_chosen_seat_or_the_nearest_on_its_right(chosen, dealer):
    table = Table(Setup(opponents=("basic", "human", "basic", "human"), first_dealer=chosen))
    table.add(seating.start(table.game, None))
    assert table.game.round.dealer == dealer
    assert table.log[0].event.first_dealer == (None if chosen == 4 else chosen)


def test_a_person_who_draws_but_never_discards_still_misses_their_turns_and_a_whole_turn_clears_that():
    table, chance = dealt("2S 3H 4C", "2H 3D 5C", then="2D 2C 3S 3C 4S 4H 4D", turn_seconds=5), Random(0)
    for missed in (1, 2):
        game = table.play("draw_stock").wait(30).game
        table.add(time_out(game, decide(game, 0, legal_moves(game, 0)[0])))
        assert view(table.game, None).seats[0].missed_turns == missed
        table.play("draw_stock").random_move(chance, knocking=0)
    table.play("draw_stock").random_move(chance, knocking=0)
    assert view(table.game, None).seats[0].missed_turns == 0


@pytest.mark.parametrize("reason", ["kicked", "absent"])
def test_a_record_in_which_a_person_is_removed_without_cause_fails(reason):
    table = dealt("KH QD 9C", "QS 6H 3C", then="8H", points_to_win=1, turn_seconds=5)
    table.add(seating.leave(table.game, 1))
    record = json.loads(write_record(table.play_out(Random(0)).game, table.log))
    record["events"][4]["reason"] = reason
    with pytest.raises(Inconsistent, match="Event 5"):
        verify(read_record(json.dumps(record).encode()))


@pytest.mark.parametrize(
    ("outages", "due"),
    [
        ([(-20, -5)], 6),
        ([(1, 11)], 16),
        ([(-100, 3)], 9),
        ([(2, 3600)], 3604),
        ([(1, 11), (15, 25)], 26),
        ([(6, 60)], 6),
        ([(1, 11), (17, 60)], 16),
    ],
)
def test_a_six_second_clock_stands_still_in_an_outage(outages, due):
    def at(seconds):
        return NOON + timedelta(seconds=seconds)

    game = dealt("KH QD 9C", "QS 6H 3C", then="8H", turn_seconds=6).game
    assert deadline(without_downtime(game, [Outage(at(began), at(ended)) for began, ended in outages])) == at(
        due
    )
