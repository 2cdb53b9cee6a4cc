"""Reading a game: its current state, its events, and its state at an earlier version."""

import time
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from thirty_one.engine.events import Entry
from thirty_one.engine.replay import replay
from thirty_one.engine.state import Game
from thirty_one.errors import Refusal
from thirty_one.features.games.storage.codec import read_event, read_state
from thirty_one.features.games.storage.seat_tokens import SeatTenure
from thirty_one.infra.database import Database

_CHUNK = 1000  # events per query, so that other requests are served while a long log is read


class LoadedGame(NamedTuple):
    game: Game
    database_time: datetime  # when it was read, by the one clock that all replicas share
    monotonic_time: float  # the same moment in this process

    @property
    def now(self) -> datetime:
        return self.database_time + timedelta(seconds=time.monotonic() - self.monotonic_time)


def now(database: Database) -> datetime:
    moment: datetime = database.rows("SELECT now()")[0][0]
    return moment.astimezone(UTC)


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
    [(version, state, moment, seat, since)], read_at = rows, time.monotonic()
    game = current_state(database, game_id, version, state)
    return LoadedGame(game, moment.astimezone(UTC), read_at), None if seat is None else SeatTenure(
        seat, since
    )


def current_state(database: Database, game_id: str, version: int, stored: bytes) -> Game:
    """The game that a row of `games` stands for. Raises UnreadableGame."""
    return read_state(stored) or game_at(database, game_id, version)


def current_versions(database: Database, game_ids: Iterable[str]) -> dict[str, int]:
    query = "SELECT id::text, version FROM games WHERE id = ANY (string_to_array(%s, ' ')::uuid[])"
    return dict(database.rows(query, (" ".join(game_ids),)))


def entries(database: Database, game_id: str, after: int, until: int) -> Iterator[Entry]:
    for start in range(after, until, _CHUNK):
        end = min(start + _CHUNK, until)
        rows = database.rows(
            """SELECT version, at, format, body::text, sent FROM events
               WHERE game_id = %s::uuid AND version > %s::int AND version <= %s::int ORDER BY version""",
            (game_id, start, end),
        )
        if len(rows) < end - start:
            raise Refusal("not_found", "This game's events are gone: it has just been pruned.")
        for version, at, format, body, sent in rows:
            yield Entry(version, at.astimezone(UTC), read_event(format, body), sent)


def game_at(database: Database, game_id: str, version: int) -> Game:
    """The game after that event, replayed from the nearest checkpoint."""
    rows = database.rows(
        """SELECT state FROM checkpoints
           WHERE game_id = %s::uuid AND version <= %s::int ORDER BY version DESC LIMIT 1""",
        (game_id, version),
    )
    game = read_state(rows[0][0]) if rows else None
    for entry in entries(database, game_id, game.version if game else 0, version):
        game = replay(game_id, game, entry)
    assert game is not None
    return game
