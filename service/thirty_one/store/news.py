"""Telling other processes that a game has a new version. Only a hint: the log decides."""

from collections.abc import Callable, Iterable, Mapping
from typing import NoReturn

import gevent

from thirty_one.settings import SetupError
from thirty_one.store.database import QUERY_SECONDS, Database, connect, is_behind_a_pooler
from thirty_one.telemetry.logs import log

_CHANNEL = "thirty_one"
_GAMES_A_NOTICE = 150  # a payload ends at 8,000 bytes
_PING_SECONDS = 10


def announce(database: Database, versions: Mapping[str, int]) -> None:
    """Call this after the commit: NOTIFY inside it would make all writers queue for one lock."""
    items = [f"{game_id}:{version}" for game_id, version in versions.items()]
    for start in range(0, len(items), _GAMES_A_NOTICE):
        payload = " ".join(items[start : start + _GAMES_A_NOTICE])
        database.rows(f"SELECT true FROM pg_notify('{_CHANNEL}', %s)", (payload,))


def versions_of(database: Database, game_ids: Iterable[str]) -> dict[str, int]:
    query = "SELECT id::text, version FROM games WHERE id = ANY (string_to_array(%s, ' ')::uuid[])"
    return dict(database.rows(query, (" ".join(game_ids),)))


def listen(url: str, on_listening: Callable[[], None], on_news: Callable[[str, int], None]) -> NoReturn:
    """Runs until the connection fails, and raises SetupError then."""
    silence = SetupError("The database has stopped answering.")
    with connect(url) as connection:
        try:
            with gevent.Timeout(QUERY_SECONDS, silence):
                if is_behind_a_pooler(connection):
                    log("warning", "Waiters wake late through a pooler: set THIRTY_ONE_DIRECT_DATABASE_URL.")
                connection.execute(f"LISTEN {_CHANNEL}")
            on_listening()
            while True:
                for notice in connection.notifies(timeout=_PING_SECONDS):
                    for item in notice.payload.split():
                        game_id, _, version = item.partition(":")
                        on_news(game_id, int(version))
                with gevent.Timeout(QUERY_SECONDS, silence):
                    connection.execute("SELECT")
        finally:
            connection.close()  # at once: a frozen server would never answer a rollback
