"""Finding a game without its id."""

from datetime import datetime

from thirty_one.game.state import Game
from thirty_one.store.codec import read_state
from thirty_one.store.database import Database
from thirty_one.store.log import game_at

Place = tuple[datetime, str]  # a game's creation and id, which never change


def invited_to(database: Database, invite: str) -> str | None:
    rows = database.rows("SELECT id::text FROM games WHERE invite = %s", (invite,))
    return rows[0][0] if rows else None


def listed_games(database: Database, variant: str | None, below: Place | None, limit: int) -> list[Game]:
    """Newest first."""
    conditions = ["in_lobby"]
    if variant:
        conditions.append("variant = %(variant)s")
    if below:
        conditions.append("(created_at, id) < (%(created_at)s, %(id)s::uuid)")
    created_at, game_id = below or (None, None)
    rows = database.rows(
        f"""SELECT id::text AS game_id, version, state FROM games WHERE {" AND ".join(conditions)}
            ORDER BY created_at DESC, id DESC LIMIT %(limit)s""",
        {"variant": variant, "created_at": created_at, "id": game_id, "limit": limit},
    )
    return [read_state(state) or game_at(database, game_id, version) for game_id, version, state in rows]
