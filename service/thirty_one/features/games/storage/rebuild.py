"""Remaking all derived data from the log."""

from collections.abc import Iterable, Sequence
from datetime import UTC
from itertools import groupby
from operator import itemgetter

from thirty_one.engine.events import Entry
from thirty_one.engine.replay import replay
from thirty_one.engine.state import Game
from thirty_one.errors import SetupError
from thirty_one.features.games.storage.append import CHECKPOINT_EVERY, row_of
from thirty_one.features.games.storage.codec import UnreadableGame, read_event, write_state
from thirty_one.infra.connecting import Connection, connect
from thirty_one.infra.connection import Row
from thirty_one.infra.tables import Table


def rebuild(url: str, tables: Sequence[Table]) -> int:
    """One transaction, so a failure leaves what was there. Returns the number of games."""
    derived = {table.name: table.rebuilt_by for table in tables if table.rebuilt_by}
    with connect(url) as connection, connection.transaction():
        connection.execute(f"TRUNCATE {', '.join(derived)}")
        for fill in dict.fromkeys(derived.values()):  # one function may fill several tables
            fill(connection)
        count: int = connection.execute("SELECT count(*) FROM games").fetchall()[0][0]
    return count


def replay_all_games(connection: Connection) -> None:
    """Fills `games` and `checkpoints`."""
    with connection.cursor("log") as log:
        log.itersize = 5000
        log.execute(
            "SELECT game_id::text AS id, version, at, format, body::text FROM events ORDER BY game_id, 2"
        )
        for game_id, rows in groupby(log, itemgetter(0)):
            row = row_of(_replay(connection, game_id, rows))
            connection.execute(
                f"INSERT INTO games ({', '.join(row)}) VALUES ({', '.join(['%s'] * len(row))})",
                list(row.values()),
            )


def _replay(connection: Connection, game_id: str, rows: Iterable[Row]) -> Game:
    game = None
    for expected, (_, version, at, format, body) in enumerate(rows, 1):
        if version != expected:
            raise SetupError(f"Game {game_id} has lost event {expected}. Nothing was changed.")
        try:
            event = read_event(format, body)
        except UnreadableGame:
            raise SetupError(
                f"Event {version} of game {game_id} is unreadable: damaged, or written by a newer version. "
                "Nothing was changed."
            ) from None
        game = replay(game_id, game, Entry(version, at.astimezone(UTC), event))
        if version % CHECKPOINT_EVERY == 0:
            connection.execute(
                "INSERT INTO checkpoints (game_id, version, state) VALUES (%s, %s, %s)",
                (game_id, version, write_state(game)),
            )
    assert game is not None
    return game
