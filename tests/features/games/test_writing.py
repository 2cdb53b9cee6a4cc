"""`write_games`, called as another feature would call it."""

from contextlib import closing
from datetime import timedelta

import psycopg
import pytest

from tests.support.history import store, table_from
from tests.support.postgres import sql
from thirty_one.bootstrap import create_runtime
from thirty_one.engine import seating
from thirty_one.errors import Refusal
from thirty_one.features.games.writing import MAX_ATTEMPTS, write_games
from thirty_one.infra.migrate import migrate
from thirty_one.infra.settings import Settings
from thirty_one.infra.unit_of_work import Statement


@pytest.fixture
def runtime(database):
    migrate(database)
    sql(database, "CREATE TABLE notes (seat integer CHECK (seat >= 0))")
    runtime = create_runtime(Settings(database))
    with closing(runtime.database):
        yield runtime


@pytest.fixture
def game_id(runtime, database):
    table = table_from(timedelta(0), opponents=("human",) * 3)
    store(database, table, None)
    return table.id


def join_with_a_note(write, game_id, note=None):
    change = write.open(game_id)
    seat = seating.lowest_open_seat(change.game)
    write.unit_of_work.add(Statement("INSERT INTO notes VALUES (%s)", (note or seat,)))
    change.add(seating.join(change.game, seat, None, None))
    return seat


def test_after_a_conflict_it_decides_again_and_keeps_only_the_rows_of_the_attempt_that_won(
    runtime, database, game_id
):
    seats = []

    def decide(write):
        seats.append(join_with_a_note(write, game_id))
        if len(seats) == 1:
            write_games(runtime, lambda other: join_with_a_note(other, game_id))

    write_games(runtime, decide)

    assert seats == [1, 2]
    assert sql(database, "SELECT seat FROM notes ORDER BY 1") == [(1,), (2,)]


def test_if_another_row_fails_the_events_are_not_kept(runtime, database, game_id):
    with pytest.raises(psycopg.errors.CheckViolation):
        write_games(runtime, lambda write: join_with_a_note(write, game_id, note=-1))
    assert sql(database, "SELECT count(*) FROM events") == [(1,)]


def test_a_write_that_always_conflicts_is_refused_in_the_end(runtime, database, game_id):
    attempts = []

    def decide(write):
        attempts.append(join_with_a_note(write, game_id))
        write.unit_of_work.add(Statement("SELECT WHERE false", must_return_a_row=True))

    with pytest.raises(Refusal, match="Too many others"):
        write_games(runtime, decide)
    assert len(attempts) == MAX_ATTEMPTS
    assert sql(database, "SELECT count(*) FROM events") == [(1,)]


def test_a_row_about_a_game_is_not_written_once_the_game_has_been_pruned(runtime, database, game_id):
    def decide(write):
        write.open(game_id)
        write.unit_of_work.add(Statement("INSERT INTO notes VALUES (1)"))
        sql(database, "DELETE FROM games")

    with pytest.raises(Refusal, match="no game with this id"):
        write_games(runtime, decide)
    assert sql(database, "SELECT FROM notes") == []
