"""Games on which the server has to act: a clock, an expiry, or bots with more to play."""

from datetime import timedelta

from thirty_one.game.clock import due_at
from thirty_one.game.state import Game
from thirty_one.store.database import Database

LEASE = timedelta(seconds=3)


def lease_due_games(database: Database, most: int) -> list[str]:
    """Hides them from other sweepers for a while. No lock outlasts this: it would deadlock with movers."""
    rows = database.rows(
        """UPDATE games SET due_at = now() + %s WHERE id = ANY (ARRAY(
               SELECT id FROM games WHERE due_at <= now() ORDER BY due_at LIMIT %s FOR UPDATE SKIP LOCKED))
           RETURNING id::text""",
        (LEASE, most),
    )
    return [game_id for (game_id,) in rows]


def put_off(database: Database, game: Game) -> None:
    """For a game that was not due after all. If it has changed since, the lease brings it back."""
    database.rows(
        "UPDATE games SET due_at = %s WHERE id = %s::uuid AND version = %s::int RETURNING true",
        (due_at(game), game.id, game.version),
    )
