"""The connection pool, with a deadline on every use of it."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

import gevent
import psycopg
from gevent.socket import wait_read
from psycopg.pq import TransactionStatus
from psycopg_pool import ConnectionPool, PoolTimeout, TooManyRequests

from thirty_one.errors import Refusal
from thirty_one.infra.connecting import Connection, connection_options, is_behind_a_pooler
from thirty_one.infra.connection import Parameters, PooledConnection, Row
from thirty_one.infra.database_errors import DiskFull, NotMigrated, ReadOnly, TimedOut, Unavailable
from thirty_one.infra.telemetry import metrics

logger = logging.getLogger(__name__)

# A request gets its 503 within five seconds. We keep the time ourselves, because a frozen Postgres would not.
POOL_SECONDS = 2.0
QUERY_SECONDS = 2.5
MOST_QUEUED = 1000
_REPEAT_SECONDS = 5  # a failure that goes on is logged, and acted on, this often

# The time-out frees the locks of a worker that freezes in mid-transaction.
_BEGIN = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '5s'"


class Conflict(Exception):
    """Another transaction wrote first, and nothing of this one was kept. Read again, then retry."""


class Queryable(Protocol):
    """The database, or a transaction in it."""

    def rows(self, query: str, parameters: Parameters = ()) -> list[Row]: ...


class Transaction:
    def __init__(self, connection: PooledConnection) -> None:
        self._connection = connection
        self.after_commit: list[Callable[[], None]] = []

    def rows(self, query: str, parameters: Parameters = ()) -> list[Row]:
        return self._connection.rows(query, parameters)


class Database:
    def __init__(
        self, url: str, size: int = 1, connection_class: type[PooledConnection] = PooledConnection
    ) -> None:
        self._pool = ConnectionPool(
            url,
            connection_class=connection_class,
            name="thirty-one",
            kwargs=connection_options(url),
            configure=_configure,
            min_size=1,
            max_size=size,
            timeout=POOL_SECONDS,
            max_waiting=MOST_QUEUED,
            reconnect_timeout=2,  # then the next request tries afresh, in place of an ever longer back-off
            open=True,
        )
        self._reported_at: dict[type[Unavailable], float] = {}
        self.disk_was_full_at: float | None = None
        """When a write last failed for lack of space, until the readiness check has found room again."""

    @property
    def disk_is_full(self) -> bool:
        """Whether a write has failed for lack of space in the last few seconds."""
        return (
            self.disk_was_full_at is not None and time.monotonic() - self.disk_was_full_at < _REPEAT_SECONDS
        )

    def rows(self, query: str, parameters: Parameters = ()) -> list[Row]:
        """Runs one statement, which commits by itself."""
        with self.connection() as connection:
            return connection.rows(query, parameters)

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """For writes that depend on what they read under a lock. The whole of it has one query's deadline.

        Inside it, use only the transaction: waiting for a second connection could deadlock the pool.
        """
        with self.connection() as connection:
            # Not `connection.transaction()`: its rollback would wait on a frozen server, past the deadline.
            connection.execute(_BEGIN)
            transaction = Transaction(connection)
            try:
                yield transaction
            except (Refusal, Conflict):
                connection.execute("ROLLBACK")
                raise
            connection.execute("COMMIT")
        for callback in transaction.after_commit:
            callback()

    @contextmanager
    def connection(self) -> Iterator[PooledConnection]:
        try:
            connection = self._pool.getconn()
        except TooManyRequests:
            raise Refusal("overloaded", "This server is too busy. Try again in a moment.") from None
        except PoolTimeout:
            raise self._report(Unavailable, f"no connection within {POOL_SECONDS} s") from None
        try:
            with gevent.Timeout(QUERY_SECONDS, _Deadline):
                yield connection
        except _Deadline:
            raise self._report(TimedOut, f"no answer within {QUERY_SECONDS} s") from None
        except (psycopg.errors.UndefinedTable, psycopg.errors.UndefinedColumn) as error:
            raise self._report(NotMigrated, str(error.diag.message_primary)) from None
        except (psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction) as error:
            raise self._explain(error, connection) from error
        finally:
            if connection.pgconn.transaction_status == TransactionStatus.IDLE:
                self._pool.putconn(connection)
            else:  # it may take a while to clean up, and the request should not wait for that
                gevent.spawn(self._clean_up, connection)

    def update_metrics(self) -> None:
        stats = self._pool.get_stats()
        metrics.POOL.labels("busy").set(stats["pool_size"] - stats["pool_available"])
        metrics.POOL.labels("idle").set(stats["pool_available"])
        metrics.POOL_QUEUE.set(stats["requests_waiting"])

    def close(self) -> None:
        self._pool.close(timeout=0.5)

    def _explain(self, error: psycopg.Error, connection: Connection) -> Unavailable:
        kind = Unavailable
        if isinstance(error, psycopg.errors.DiskFull):
            kind, self.disk_was_full_at = DiskFull, time.monotonic()
        elif isinstance(error, psycopg.errors.ReadOnlySqlTransaction):
            kind = ReadOnly
        # After a restart the other connections are broken too. After a failover, new ones find the primary.
        if connection.closed or (kind is ReadOnly and not self._was_just_reported(kind)):
            self._pool.drain()
        return self._report(kind, error.diag.message_primary or " ".join(str(error).split()))

    def _report(self, kind: type[Unavailable], cause: str) -> Unavailable:
        if not self._was_just_reported(kind):
            self._reported_at[kind] = time.monotonic()
            logger.warning("The database failed a query.", extra={"cause": cause})
        return kind()

    def _was_just_reported(self, kind: type[Unavailable]) -> bool:
        return time.monotonic() - self._reported_at.get(kind, -math.inf) < _REPEAT_SECONDS

    def _clean_up(self, connection: PooledConnection) -> None:
        """Ends whatever the connection was left in, and only then lets the pool use or replace it.

        Closing the socket would not stop a query that waits, and each retry would add another to Postgres.
        """
        try:
            if connection.pgconn.transaction_status == TransactionStatus.ACTIVE:
                _cancel(connection)
            elif not connection.closed:
                with gevent.Timeout(QUERY_SECONDS, psycopg.OperationalError):
                    connection.execute("ROLLBACK")
        except psycopg.Error:  # the server is frozen or gone, so the other connections are useless too
            self._pool.drain()
        finally:
            if connection.pgconn.transaction_status != TransactionStatus.IDLE:
                connection.close()
            self._pool.putconn(connection)


class _Deadline(Exception):
    pass


def _cancel(connection: Connection) -> None:
    """Returns once Postgres has answered. While the query is queued in PgBouncer, a cancel is ignored."""
    while True:
        connection.cancel_safe(timeout=QUERY_SECONDS)
        with suppress(TimeoutError):
            wait_read(connection.fileno(), timeout=1)
            return


def _configure(connection: Connection) -> None:
    with gevent.Timeout(QUERY_SECONDS, psycopg.OperationalError):
        if is_behind_a_pooler(connection):
            connection.prepare_threshold = None  # the next transaction may get another backend
        else:
            # This ends the waiting queries of a worker that was killed. Not every platform has it.
            with suppress(psycopg.errors.InvalidParameterValue, psycopg.errors.UndefinedObject):
                connection.execute("SET client_connection_check_interval = '2s'")
