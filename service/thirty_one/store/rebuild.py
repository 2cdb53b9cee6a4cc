"""Remaking all derived data from the log."""

from collections.abc import Iterable
from datetime import UTC
from itertools import groupby
from operator import itemgetter

import msgspec

from thirty_one.game.events import Entry
from thirty_one.game.replay import replay
from thirty_one.game.state import Game
from thirty_one.settings import SetupError
from thirty_one.store.append import CHECKPOINT_EVERY, row_of
from thirty_one.store.codec import read_event, write_state
from thirty_one.store.database import Connection, connect
from thirty_one.store.pooled import Row


def rebuild(url: str) -> int:
    """One transaction, so a failure leaves what was there. Returns the number of games."""
    count = 0
    with connect(url) as connection, connection.transaction(), connection.cursor("log") as log:
        connection.execute("TRUNCATE games, checkpoints")
        log.itersize = 5000
        log.execute(
            "SELECT game_id::text AS id, version, at, format, body::text FROM events ORDER BY game_id, 2"
        )
        for game_id, rows in groupby(log, itemgetter(0)):
            row = row_of(_refold(connection, game_id, rows))
            connection.execute(
                f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join(['%s'] * len(row))})",
                list(row.values()),
            )
            count += 1
    return count


def _refold(connection: Connection, game_id: str, rows: Iterable[Row]) -> Game:
    game = None
    for expected, (_, version, at, format, body) in enumerate(rows, 1):
        if version != expected:
            raise SetupError(f"Game {game_id} has lost event {expected}. Nothing was changed.")
        try:
            event = read_event(format, body)
        except (KeyError, msgspec.DecodeError):
            raise SetupError(
                f"Event {version} of game {game_id} is unreadable. Nothing was changed."
            ) from None
        game = replay(game_id, game, Entry(version, at.astimezone(UTC), event))
        if version % CHECKPOINT_EVERY == 0:
            connection.execute(
                "INSERT INTO checkpoints (game_id, version, state) VALUES (%s, %s, %s)",
                (game_id, version, write_state(game)),
            )
    assert game is not None
    return game
