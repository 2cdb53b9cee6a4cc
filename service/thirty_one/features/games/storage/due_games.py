"""Games on which the server has to act: a clock, an expiry, or bots with more to play."""

from collections.abc import Mapping
from datetime import timedelta

from thirty_one.engine.clock import due_at
from thirty_one.engine.state import Game
from thirty_one.features.games.due_priority import DuePriority, due_priority
from thirty_one.infra.database import Database
from thirty_one.infra.leases import Lease, Share

_LEASE = Lease("games", "id", "due_at", timedelta(seconds=3))


def lease_due_games(database: Database, room: Mapping[DuePriority, int]) -> list[tuple[str, DuePriority]]:
    """Up to so many of each priority."""
    shares = [Share(free, f"due_priority = {priority.value}") for priority, free in room.items()]
    rows = _LEASE.take(database, shares, returning="id::text, due_priority")
    return [(game_id, DuePriority(priority)) for game_id, priority in rows]


def postpone(database: Database, game: Game) -> None:
    """For a game that was not due after all. If it has changed since, the lease brings it back."""
    database.rows(
        "UPDATE games SET due_at = %s, due_priority = %s WHERE id = %s::uuid AND version = %s::int",
        (due_at(game), due_priority(game).value, game.id, game.version),
    )
