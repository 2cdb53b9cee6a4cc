"""Games on which the server has to act: a clock, an expiry, or bots with more to play."""

from datetime import timedelta

from thirty_one.engine.clock import due_at
from thirty_one.engine.state import Game
from thirty_one.infra.database import Database

LEASE = timedelta(seconds=3)


def lease_due_games(database: Database, most: int) -> list[str]:
    """Moves their `due_at` on, so that no other process takes them for a while.

    The lease is committed at once. Holding the rows' locks instead would deadlock with a person's move.
    """
    rows = database.rows(
        """UPDATE games SET due_at = now() + %s WHERE id = ANY (ARRAY(
               SELECT id FROM games WHERE due_at <= now() ORDER BY due_at LIMIT %s FOR UPDATE SKIP LOCKED))
           RETURNING id::text""",
        (LEASE, most),
    )
    return [game_id for (game_id,) in rows]


def postpone(database: Database, game: Game) -> None:
    """For a game that was not due after all. If it has changed since, the lease brings it back."""
    database.rows(
        "UPDATE games SET due_at = %s WHERE id = %s::uuid AND version = %s::int",
        (due_at(game), game.id, game.version),
    )
