import json
from random import Random

import pytest

from tests.support.table import Table
from thirty_one.engine import removal, seating
from thirty_one.engine.decide import decide, legal_moves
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
    table, chance = matched(2), Random(1)
    while not table.game.over:
        time_out(table) if table.game.round.turn == 0 else table.random_move(chance, knocking=0)
    assert (table.log[-2].event.reason, table.game.end_reason) == ("absent", "forfeit")
    assert places(table.game) == [(1, 1, False), (0, 2, True)]


def test_a_matched_game_that_is_not_rated_goes_on_with_a_bot_and_neither_allows_a_kick():
    assert leave(matched(2, rated=False), 0).status == "playing"
    table = matched(2, rated=False)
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
