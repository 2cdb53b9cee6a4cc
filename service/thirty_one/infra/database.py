"""The connection pool, with a deadline on every use of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import gevent
import psycopg
from psycopg_pool import ConnectionPool, PoolTimeout, TooManyRequests

from thirty_one.errors import Refusal, SetupError
from thirty_one.infra.connection import Parameters, PooledConnection, Row
from thirty_one.infra.telemetry import metrics

# A request gets its 503 within five seconds. We keep the time ourselves, because a frozen Postgres would not.
POOL_SECONDS = 2.0
QUERY_SECONDS = 2.5
MOST_QUEUED = 1000

Connection = psycopg.Connection[Row]

_OPTIONS: dict[str, Any] = {
    "autocommit": True,
    "connect_timeout": 3,
    "client_encoding": "utf8",
    "fallback_application_name": "thirty-one",
}


class Unavailable(Refusal):
    def __init__(self) -> None:
        super().__init__("database_unavailable", "The database is not answering. Try again in a moment.")


class NotMigrated(Refusal):
    def __init__(self) -> None:
        super().__init__("database_unavailable", "The database is not migrated. Run `thirty-one migrate`.")


class Database:
    def __init__(self, url: str, size: int = 1) -> None:
        self._pool = ConnectionPool(
            url,
            connection_class=PooledConnection,
            name="thirty-one",
            kwargs=_OPTIONS,
            configure=_configure,
            min_size=1,
            max_size=size,
            timeout=POOL_SECONDS,
            max_waiting=MOST_QUEUED,
            reconnect_timeout=2,  # then the next request tries afresh, in place of an ever longer back-off
            open=True,
        )

    def rows(self, query: str, parameters: Parameters = ()) -> list[Row]:
        """Runs one statement, which commits by itself."""
        with self.connection() as connection:
            return connection.rows(query, parameters)

    @contextmanager
    def connection(self) -> Iterator[PooledConnection]:
        try:
            connection = self._pool.getconn()
        except TooManyRequests:
            raise Refusal("overloaded", "This server is too busy. Try again in a moment.") from None
        except PoolTimeout:
            raise Unavailable from None
        try:
            with gevent.Timeout(QUERY_SECONDS, psycopg.OperationalError):
                yield connection
        except (psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction) as error:
            # After a restart or a failover the other connections are as useless as this one.
            connection.close()
            self._pool.drain()
            raise Unavailable from error
        except psycopg.errors.UndefinedTable:
            raise NotMigrated from None
        finally:
            self._pool.putconn(connection)

    def update_metrics(self) -> None:
        stats = self._pool.get_stats()
        metrics.POOL.labels("busy").set(stats["pool_size"] - stats["pool_available"])
        metrics.POOL.labels("idle").set(stats["pool_available"])
        metrics.POOL_QUEUE.set(stats["requests_waiting"])

    def close(self) -> None:
        self._pool.close(timeout=0.5)


@contextmanager
def connect(url: str) -> Iterator[Connection]:
    """A connection of its own, with no deadline, for commands and for listening."""
    try:
        with psycopg.connect(url, prepare_threshold=None, **_OPTIONS) as connection:
            yield connection
    except psycopg.errors.UndefinedTable:
        raise NotMigrated from None
    except psycopg.Error as error:
        if isinstance(error, psycopg.ProgrammingError) and not error.sqlstate:  # its words quote the URL
            raise SetupError("The database URL cannot be read. Percent-encode its password.") from None
        raise SetupError(f"Cannot use the database: {' '.join(str(error).split())}") from None


def is_behind_a_pooler(connection: Connection) -> bool:
    """PgBouncer makes up the process id that it tells its clients."""
    return connection.execute("SELECT pg_backend_pid()").fetchone() != (connection.info.backend_pid,)


def _configure(connection: Connection) -> None:
    with gevent.Timeout(QUERY_SECONDS, psycopg.OperationalError):
        if is_behind_a_pooler(connection):
            connection.prepare_threshold = None  # the next transaction may get another backend
