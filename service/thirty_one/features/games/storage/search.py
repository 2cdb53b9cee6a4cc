"""Finding games without their ids."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from thirty_one.engine.state import Game
from thirty_one.features.games.storage.states import GAME_COLUMNS, loaded_game
from thirty_one.infra.cursors import Position
from thirty_one.infra.database import Database


class FoundGame(NamedTuple):
    position: Position
    columns: Sequence[Any]

    def load(self, database: Database) -> Game:
        """Raises UnreadableGame."""
        return loaded_game(database, self.columns).game


def game_id_for_invite(database: Database, invite: str) -> str | None:
    rows = database.rows("SELECT id::text FROM games WHERE invite = %s", (invite,))
    return rows[0][0] if rows else None


def listed_games(
    database: Database, variant: str | None, after: Position | None, limit: int
) -> list[FoundGame]:
    """Newest first."""
    source = "games WHERE in_lobby" + (" AND variant = %(variant)s" if variant else "")
    return _page(database, source, "created_at", after, limit, variant=variant)


def running_games(
    database: Database, account_id: str, on_turn: bool, after: Position | None, limit: int
) -> list[FoundGame]:
    """Those in which the account has a seat, and is or is not on turn. Newest first."""
    source = """games JOIN account_seats mine ON game_id = id
                WHERE account_id = %(account_id)s::uuid AND mine.ended_at IS NULL AND NOT has_left
                  AND games.ended_at IS NULL AND (turn IS NOT DISTINCT FROM seat) = %(on_turn)s"""
    return _page(database, source, "created_at", after, limit, account_id=account_id, on_turn=on_turn)


def ended_games(database: Database, account_id: str, after: Position | None, limit: int) -> list[FoundGame]:
    """Those in which the account ever had a seat. The last to end comes first."""
    condition = "(ended_at, game_id) < (%(at)s, %(id)s::uuid)" if after else "ended_at IS NOT NULL"
    source = f"""games WHERE id = ANY (ARRAY(
                     SELECT DISTINCT ON (ended_at, game_id) game_id FROM account_seats
                     WHERE account_id = %(account_id)s::uuid AND NOT declined AND {condition}
                     ORDER BY ended_at DESC, game_id DESC LIMIT %(limit)s))"""
    return _page(database, source, "ended_at", after, limit, account_id=account_id)


def any_games(
    database: Database,
    account_id: str | None,
    over: bool | None,
    ended_after: datetime | None,
    after: Position | None,
    limit: int,
) -> list[FoundGame]:
    """Newest first. With `ended_after`, in the order in which they ended."""
    source = "games WHERE " + " AND ".join(_conditions(account_id, over, ended_after))
    sorted_by, ascending = ("ended_at", True) if ended_after else ("created_at", False)
    return _page(
        database, source, sorted_by, after, limit, ascending, account_id=account_id, ended_after=ended_after
    )


def _conditions(account_id: str | None, over: bool | None, ended_after: datetime | None) -> Iterator[str]:
    # Exactly the running games have a `due_at`, and it has an index of them alone.
    yield {None: "true", True: "ended_at IS NOT NULL", False: "due_at IS NOT NULL"}[over]
    if account_id:
        # With IN, Postgres may walk all games by age in search of this account's.
        yield """id = ANY (ARRAY(SELECT game_id FROM account_seats
                                 WHERE account_id = %(account_id)s::uuid AND NOT declined))"""
    if ended_after:
        yield "ended_at > %(ended_after)s"


def _page(
    database: Database,
    source: str,
    sorted_by: str,
    after: Position | None,
    limit: int,
    ascending: bool = False,
    **parameters: object,
) -> list[FoundGame]:
    """`source` is what follows FROM, up to the end of its WHERE."""
    beyond, direction = (">", "ASC") if ascending else ("<", "DESC")
    if after:
        source += f" AND (games.{sorted_by}, games.id) {beyond} (%(at)s, %(id)s::uuid)"
    rows = database.rows(
        f"""SELECT games.{sorted_by}, {GAME_COLUMNS} FROM {source}
            ORDER BY games.{sorted_by} {direction}, games.id {direction} LIMIT %(limit)s""",
        {"limit": limit, **parameters, **(after._asdict() if after else {})},
    )
    return [FoundGame(Position(at, columns[0]), columns) for at, *columns in rows]
