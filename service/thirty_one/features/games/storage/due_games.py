"""Games on which the server has to act: a clock, an expiry, or bots with more to play."""

from collections.abc import Mapping
from datetime import timedelta

from thirty_one.engine.clock import due_at
from thirty_one.engine.state import Game
from thirty_one.features.games.due_priority import DuePriority, due_priority
from thirty_one.infra.database import Database

LEASE = timedelta(seconds=3)


def lease_due_games(database: Database, room: Mapping[DuePriority, int]) -> list[tuple[str, DuePriority]]:
    """Takes up to so many of each priority, and moves their `due_at` on so that no other process does.

    The lease is committed at once. Holding the rows' locks instead would deadlock with a person's move.
    """
    rows = database.rows(
        """UPDATE games SET due_at = now() + %s WHERE id = ANY (ARRAY(
               SELECT id FROM unnest(%s::smallint[], %s::smallint[]) AS room (priority, free), LATERAL (
                   SELECT id FROM games WHERE due_at <= now() AND due_priority = priority
                   ORDER BY due_at LIMIT free FOR UPDATE SKIP LOCKED) AS due))
           RETURNING id::text, due_priority""",
        (LEASE, [priority.value for priority in room], list(room.values())),
    )
    return [(game_id, DuePriority(priority)) for game_id, priority in rows]


def postpone(database: Database, game: Game) -> None:
    """For a game that was not due after all. If it has changed since, the lease brings it back."""
    database.rows(
        "UPDATE games SET due_at = %s, due_priority = %s WHERE id = %s::uuid AND version = %s::int",
        (due_at(game), due_priority(game).value, game.id, game.version),
    )
