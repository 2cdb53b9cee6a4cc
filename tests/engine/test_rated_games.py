import json
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from tests.support.table import Table
from thirty_one.engine import removal, seating
from thirty_one.engine.decide import decide, legal_moves
from thirty_one.engine.events import Discarded
from thirty_one.engine.record import Inconsistent, read_record, write_record
from thirty_one.engine.setup import create_matched, create_rematch
from thirty_one.engine.standings import standings
from thirty_one.engine.variants import VARIANTS
from thirty_one.engine.verify import verify
from thirty_one.errors import Refusal


def matched(seats, variant="classic", rated=True, seed=0):
    names = [f"Seat {number}" for number in range(seats)]
    points = 5 if variant == "classic" else None
    return Table(create_matched(variant, points, names, seed % seats, rated, f"{seed:064x}"))


def leave(table, *seats):
    for seat in seats:
        table.add(seating.leave(table.game, seat))
    return table.game


def time_out(table):
    game = table.wait(41).game
    table.add(removal.time_out(game, decide(game, game.round.turn, legal_moves(game, game.round.turn)[0])))


def take_turns(table, count):
    """The next seats each finish one. It does not knock, and a dealer's choice is no turn."""
    goal, chance = table.game.in_play.turns + count, Random(0)
    while table.game.in_play.turns < goal:
        table.random_move(chance, knocking=0)
    return table


def verified(table):
    return verify(read_record(write_record(table.game, table.log))).game


def places(game):
    return [(each.seat, each.place, each.forfeited) for each in standings(game)]


def contenders(game):
    return [number for number, seat in enumerate(game.seats) if not (seat.out or seat.forfeited)]


def test_the_last_to_stay_wins_and_the_first_to_go_ranks_last():
    table = matched(3)
    assert leave(table, 2).status == "playing"
    game = leave(table, 0)
    assert (game.status, game.winner, game.end_reason) == ("finished", 1, "forfeit")
    assert places(game) == [(1, 1, False), (0, 2, True), (2, 3, True)]
    rematch = create_rematch(game, 1, None, "00", None, None)
    assert not (rematch.matched or rematch.rated)


def test_three_time_outs_in_a_row_lose_the_game():
    table, chance = take_turns(matched(2), 2), Random(1)
    while not table.game.over:
        time_out(table) if table.game.round.turn == 0 else table.random_move(chance, knocking=0)
    assert (table.log[-2].event.reason, table.game.end_reason) == ("absent", "forfeit")
    assert places(table.game) == [(1, 1, False), (0, 2, True)] and not table.game.voided
    assert sum(entry.event.timed_out for entry in table.log if isinstance(entry.event, Discarded)) == 3


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize(
    ("turns", "leaver", "voided"), [(0, 0, 1), (1, 0, 1), (1, 1, 1), (2, 0, 0), (2, 1, 0)]
)
def test_a_forfeit_is_void_until_both_have_finished_a_turn(variant, turns, leaver, voided):
    table = take_turns(matched(2, variant, seed=1), turns)
    assert leave(table, leaver).voided == table.log[-1].event.voided == verified(table).voided == voided


def test_only_the_last_leaver_and_the_winner_need_have_played():
    table = take_turns(matched(3, seed=2), 2)  # seats 0 and 1
    leave(table, 2)
    take_turns(table, 1)  # the bot's turn is not its person's
    assert not leave(table, 0).voided
    assert leave(take_turns(matched(3, seed=2), 2), 0, 2).voided


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("has_the_rule", [True, False])
def test_missing_the_very_first_turn_forfeits_at_once_only_where_created_says_so(variant, has_the_rule):
    table = Table(replace(matched(2, variant, seed=1).log[0].event, forfeit_first_turn=has_the_rule))
    while not (table.game.over or any(seat.missed_turns for seat in table.game.seats)):
        time_out(table)
    assert table.game.over == table.game.voided == has_the_rule
    leave(table, 0)
    assert verified(table).voided


def test_a_record_must_say_whether_its_game_was_void_unless_it_predates_void_games():
    def verifies(table, **ending):
        record = json.loads(write_record(leave(table, 0), table.log))
        record["events"][-1] |= ending
        with suppress(Inconsistent):
            return bool(verify(read_record(json.dumps(record).encode())))
        return False

    created = replace(matched(2).log[0].event, forfeit_first_turn=False)
    assert not verifies(matched(2), voided=False) and not verifies(take_turns(matched(2), 2), voided=True)
    assert verifies(Table(created), voided=False) and not verifies(take_turns(Table(created), 2), voided=True)


def test_a_matched_game_that_is_not_rated_goes_on_with_a_bot_and_neither_allows_a_kick():
    assert leave(matched(2, rated=False), 0).status == "playing"
    table = take_turns(matched(2, rated=False), 2)
    while not any(seat.missed_turns for seat in table.game.seats):
        time_out(table)
    late = [seat.missed_turns for seat in table.game.seats].index(1)
    with pytest.raises(Refusal) as refusal:
        removal.kick(table.game, 1 - late, late, table.now)
    assert refusal.value.code == "too_early"


@pytest.mark.parametrize("variant", VARIANTS)
def test_whoever_leaves_a_rated_game_finishes_as_soon_as_one_contender_is_left_and_verifies(variant):
    reasons = set()
    for seed in range(25):
        chance = Random(seed)
        table = matched(chance.randint(2, 5), variant, seed=seed)
        while not table.game.over:
            assert len(contenders(table.game)) != 1
            people = [number for number, seat in enumerate(table.game.seats) if seat.since]
            if people and chance.random() < 0.02:
                leave(table, chance.choice(people))
            else:
                table.random_move(chance, knocking=0.7)
        game = table.game
        assert game.status == "finished" and verify(read_record(write_record(game, table.log))).game == game
        if game.end_reason == "forfeit":
            assert contenders(game) == [game.winner] == [standings(game)[0].seat] and len(game.seats_in) > 1
        assert [each.forfeited for each in standings(game)] == sorted(seat.forfeited for seat in game.seats)
        reasons.add(game.end_reason)
    assert reasons == {"won", "forfeit"}


@pytest.mark.parametrize(
    "change", [{"rated": False}, {"matched": False}, {"matched": False, "rated": False}, {"hints": True}]
)
def test_a_record_that_misstates_what_kind_of_game_it_was_is_refused(change):
    table = matched(2)
    record = json.loads(write_record(leave(table, 0), table.log))
    record["events"][0] |= change
    with pytest.raises(Inconsistent):
        verify(read_record(json.dumps(record).encode()))
