"""Tells the other processes that something, such as a game, has a new version, by NOTIFY and LISTEN.

A message can be lost, so it is only a hint to read the database now. Whoever waits must also poll.
"""

import logging
import secrets
from collections.abc import Callable
from typing import NoReturn

import gevent
from gevent.event import Event

from thirty_one.errors import SetupError
from thirty_one.infra.connecting import Connection, connect, is_behind_a_pooler
from thirty_one.infra.database import QUERY_SECONDS, Database

logger = logging.getLogger(__name__)

_CHANNEL = "thirty_one"
_TOPICS_PER_MESSAGE = 100  # Postgres limits a payload to 8,000 bytes
_PING_SECONDS = 10
_POOLER_SECONDS = 600  # how long until a pooler that passed on no message is tried again
_MOST_TRIES_TO_UNLISTEN = 100


class PubSub:
    def __init__(self, database: Database, listen_url: str, on_message: Callable[[str, int], None]) -> None:
        self._database = database
        self._listen_url = listen_url
        self._on_message = on_message
        self._unsent: dict[str, int] = {}
        self._has_unsent = Event()
        self.reconnected = Event()
        """Set whenever listening begins, since messages may have been missed before."""

    def publish(self, topic: str, version: int) -> None:
        """Call this after the commit: NOTIFY inside a transaction would make all writers queue for one lock.

        This process gets the message at once, and the others with the next `flush`.
        A topic is a UUID, alone or after `kind/`, where the kind is a word of up to 20 letters.
        """
        self._on_message(topic, version)
        self._unsent[topic] = max(version, self._unsent.get(topic, 0))
        self._has_unsent.set()

    def flush(self) -> None:
        self._has_unsent.clear()
        items, self._unsent = [f"{topic}:{version}" for topic, version in self._unsent.items()], {}
        for start in range(0, len(items), _TOPICS_PER_MESSAGE):
            payload = " ".join(items[start : start + _TOPICS_PER_MESSAGE])
            self._database.rows(f"SELECT true FROM pg_notify('{_CHANNEL}', %s)", (payload,))

    def wait_and_flush(self) -> None:
        self._has_unsent.wait()
        self.flush()

    def listen(self) -> None:
        """Runs until the connection fails, and raises SetupError then."""
        with connect(self._listen_url) as connection:
            try:
                with _deadline():
                    pooled = is_behind_a_pooler(connection)
                if not pooled or self._hears_while_idle(connection):
                    self._receive(connection)
            finally:
                connection.close()  # at once: a frozen server would never answer a rollback
        logger.warning("Waiters wake late: this pooler drops LISTEN. Set THIRTY_ONE_DIRECT_DATABASE_URL.")
        gevent.sleep(_POOLER_SECONDS)

    def _hears_while_idle(self, connection: Connection) -> bool:
        """In transaction mode it does not: LISTEN subscribes a shared backend, whose messages go to others.

        So this tries a channel of its own, which only ever gets one message.
        """
        channel = f"{_CHANNEL}_{secrets.token_hex(8)}"
        with _deadline():
            connection.execute(f"LISTEN {channel}")
        try:
            self._database.rows("SELECT true FROM pg_notify(%s, '')", (channel,))
            heard = connection.notifies(timeout=QUERY_SECONDS, stop_after=1)
            return channel in [message.channel for message in heard]
        finally:
            # Each try may get another backend, and only the one that listens can stop.
            unlisten = f"SELECT FROM pg_listening_channels() AS c WHERE c = '{channel}'; UNLISTEN {channel}"
            with _deadline():
                for _ in range(_MOST_TRIES_TO_UNLISTEN):
                    if connection.execute(unlisten).rowcount:
                        break

    def _receive(self, connection: Connection) -> NoReturn:
        with _deadline():
            connection.execute(f"LISTEN {_CHANNEL}")
        self.reconnected.set()
        while True:
            for message in connection.notifies(timeout=_PING_SECONDS):
                for item in message.payload.split():
                    topic, _, version = item.partition(":")
                    self._on_message(topic, int(version))
            with _deadline():
                connection.execute("SELECT")


def _deadline() -> gevent.Timeout:
    return gevent.Timeout(QUERY_SECONDS, SetupError("The database has stopped answering."))
