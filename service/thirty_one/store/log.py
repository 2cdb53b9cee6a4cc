"""Reading a game: where it stands, its events, and where it stood."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from thirty_one.game.events import Entry
from thirty_one.game.refusal import Refusal
from thirty_one.game.replay import replay
from thirty_one.game.state import Game
from thirty_one.store.codec import read_event, read_state
from thirty_one.store.database import Database

_CHUNK = 1000  # a query for each lets other requests in, however long the game


class Stay(NamedTuple):
    """What a token stands for."""

    seat: int
    since: int


class Head(NamedTuple):
    game: Game
    now: datetime  # by the database's clock, the one that all replicas share
    stay: Stay | None


def now(database: Database) -> datetime:
    moment: datetime = database.rows("SELECT now()")[0][0]
    return moment.astimezone(UTC)


def head(database: Database, game_id: str, token_hash: bytes | None = None) -> Head | None:
    rows = database.rows(
        """SELECT version, state, now(), seat, since
           FROM games LEFT JOIN tokens ON game_id = id AND hash = %s WHERE id = %s::uuid""",
        (token_hash, game_id),
    )
    for version, state, moment, seat, since in rows:
        game = read_state(state) or game_at(database, game_id, version)
        return Head(game, moment.astimezone(UTC), None if seat is None else Stay(seat, since))
    return None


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
    """The game after that event, folded from the nearest checkpoint."""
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
