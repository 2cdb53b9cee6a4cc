"""Reading a game's state: the current one, or the one at an earlier version.

A stored state that is damaged, or of another format, is replayed from the log and then stored again.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from thirty_one.engine.events import Entry
from thirty_one.engine.replay import replay
from thirty_one.engine.state import Game
from thirty_one.errors import Refusal
from thirty_one.features.games.storage.codec import is_of_a_newer_format, read_state, write_state
from thirty_one.features.games.storage.log import entries, read_entry
from thirty_one.features.games.storage.seat_tokens import SeatTenure
from thirty_one.infra.database import Database


class DatabaseTime(NamedTuple):
    """A reading of the database's clock, which is the one that all replicas share."""

    reading: datetime
    monotonic: float  # the same moment in this process

    @classmethod
    def just_read(cls, reading: datetime) -> "DatabaseTime":
        return cls(reading.astimezone(UTC), time.monotonic())

    @property
    def age(self) -> float:
        return time.monotonic() - self.monotonic

    @property
    def now(self) -> datetime:
        return self.reading + timedelta(seconds=self.age)


class LoadedGame(NamedTuple):
    game: Game
    stored: bytes  # `games.state`, which a write expects to find unchanged
    time: DatabaseTime


def read_time(database: Database) -> DatabaseTime:
    return DatabaseTime.just_read(database.rows("SELECT now()")[0][0])


def read_game(
    database: Database, game_id: str, token_hash: bytes | None = None
) -> tuple[LoadedGame, SeatTenure | None] | None:
    """The game, if it exists, and what the token stands for, if it is one of this game's."""
    rows = database.rows(
        """SELECT version, state, now(), seat, since
           FROM games LEFT JOIN tokens ON game_id = id AND hash = %s WHERE id = %s::uuid""",
        (token_hash, game_id),
    )
    if not rows:
        return None
    [(version, stored, now, seat, since)] = rows
    read_at = DatabaseTime.just_read(now)
    loaded = LoadedGame(*current_state(database, game_id, version, stored), read_at)
    return loaded, None if seat is None else SeatTenure(seat, since)


def read_game_with_entries(
    database: Database, game_id: str, after: int, most: int
) -> tuple[LoadedGame, list[Entry]] | None:
    """The game and its entries since `after`, in one query. If there are more than `most`, it gives none."""
    rows = database.rows(
        """SELECT g.version, CASE WHEN coalesce(e.version, g.version) = g.version THEN state END, now(),
                  e.version, at, format, body::text, sent
           FROM games g LEFT JOIN events e ON game_id = id AND e.version > %(after)s::int
                                          AND g.version <= %(after)s::bigint + %(most)s::int
           WHERE id = %(id)s::uuid ORDER BY e.version""",
        {"id": game_id, "after": after, "most": most},
    )
    if not rows:
        return None
    version, stored, now = rows[-1][:3]
    read_at = DatabaseTime.just_read(now)
    loaded = LoadedGame(*current_state(database, game_id, version, stored or b""), read_at)
    return loaded, [read_entry(*row[3:]) for row in rows if row[3] is not None]


def current_versions(database: Database, game_ids: Iterable[str]) -> dict[str, int]:
    query = "SELECT id::text, version FROM games WHERE id = ANY (string_to_array(%s, ' ')::uuid[])"
    return dict(database.rows(query, (" ".join(game_ids),)))


def current_state(database: Database, game_id: str, version: int, stored: bytes) -> tuple[Game, bytes]:
    """The game that a row of `games` stands for, and what the row holds now. Raises UnreadableGame."""
    if game := _usable(stored, game_id, version):
        return game, stored
    game = game_at(database, game_id, version)
    return game, _repair(database, "games", "id", game, stored)


def game_at(database: Database, game_id: str, version: int) -> Game:
    """The game after that event, replayed from the nearest checkpoint that can be used."""
    query = """SELECT version, state FROM checkpoints
               WHERE game_id = %s::uuid AND version <= %s::int ORDER BY version DESC LIMIT %s::int"""
    game, unusable = None, {}
    for limit in (1, None):  # the nearest will nearly always do
        for at, stored in database.rows(query, (game_id, version, limit)):
            if game := _usable(stored, game_id, at):
                break
            unusable[at] = stored
        if game or not unusable:
            break
    for entry in entries(database, game_id, game.version if game else 0, version):
        game = replay(game_id, game, entry)
        if entry.version in unusable:
            _repair(database, "checkpoints", "game_id", game, unusable[entry.version])
    assert game is not None
    return game


def _usable(stored: bytes, game_id: str, version: int) -> Game | None:
    game = read_state(stored)
    return game if game and (game.id, game.version) == (game_id, version) else None


def _repair(database: Database, table: str, id_column: str, game: Game, stored: bytes) -> bytes:
    """Saves the next reader the replay. It leaves alone what a newer replica, which is taking over, wrote."""
    if not is_of_a_newer_format(stored):
        with suppress(Refusal):  # the read has succeeded, even if the database takes no writes
            query = f"""UPDATE {table} SET state = %s
                        WHERE {id_column} = %s::uuid AND version = %s::int AND state = %s"""
            database.rows(query, (repaired := write_state(game), game.id, game.version, stored))
            return repaired
    return stored
