"""Writes that commit together or not at all."""

from typing import NamedTuple

import psycopg

from thirty_one.infra.connection import Parameters, PooledConnection
from thirty_one.infra.database import BEGIN, Database


class Conflict(Exception):
    """Another transaction wrote first, and nothing of this one was kept. Read again, then retry."""


class Statement(NamedTuple):
    sql: str
    parameters: Parameters = ()
    must_return_a_row: bool = False  # no row is a Conflict, as for `UPDATE … WHERE version = … RETURNING`
    duplicate_is_conflict: bool = False  # a unique violation is a Conflict, and not a bug


class UnitOfWork:
    """Collects statements in memory, so that no connection or lock is held until `commit`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._statements: list[Statement] = []

    def add(self, *statements: Statement) -> None:
        self._statements += statements

    def commit(self) -> None:
        """Raises Conflict."""
        if not self._statements:
            return
        with self._database.connection() as connection:
            if len(self._statements) == 1:  # it is a transaction by itself, which saves two round trips
                _execute(connection, self._statements[0])
                return
            # Not `connection.transaction()`: its rollback would wait on a frozen server, past the deadline.
            connection.execute(BEGIN)
            try:
                # The conditional statements go first, so that all writers take their locks in one order.
                for statement in sorted(self._statements, key=lambda each: not each.must_return_a_row):
                    _execute(connection, statement)
            except Conflict:
                connection.execute("ROLLBACK")
                raise
            connection.execute("COMMIT")


def _execute(connection: PooledConnection, statement: Statement) -> None:
    try:
        rows = connection.rows(statement.sql, statement.parameters)
    except psycopg.errors.UniqueViolation:
        if statement.duplicate_is_conflict:
            raise Conflict from None
        raise
    if statement.must_return_a_row and not rows:
        raise Conflict
