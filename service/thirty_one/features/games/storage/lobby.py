"""Finding a game without its id."""

from datetime import datetime
from typing import NamedTuple

from thirty_one.infra.database import Database


class LobbyPosition(NamedTuple):
    """What the lobby is sorted by. Neither part ever changes."""

    created_at: datetime
    game_id: str


class ListedGame(NamedTuple):
    position: LobbyPosition
    version: int
    state: bytes


def game_id_for_invite(database: Database, invite: str) -> str | None:
    rows = database.rows("SELECT id::text FROM games WHERE invite = %s", (invite,))
    return rows[0][0] if rows else None


def listed_games(
    database: Database, variant: str | None, below: LobbyPosition | None, limit: int
) -> list[ListedGame]:
    """Newest first."""
    conditions = ["in_lobby"]
    if variant:
        conditions.append("variant = %(variant)s")
    if below:
        conditions.append("(created_at, id) < (%(created_at)s, %(game_id)s::uuid)")
    rows = database.rows(
        f"""SELECT created_at, id::text AS game_id, version, state FROM games WHERE {" AND ".join(conditions)}
            ORDER BY created_at DESC, id DESC LIMIT %(limit)s""",
        {"variant": variant, "limit": limit, **(below._asdict() if below else {})},
    )
    return [ListedGame(LobbyPosition(at, game_id), version, state) for at, game_id, version, state in rows]
