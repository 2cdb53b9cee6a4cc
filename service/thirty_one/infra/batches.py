"""Changing any number of rows, in statements that each stay well within the time limit of a query."""

from collections.abc import Iterator, Sequence

from thirty_one.infra.connection import Parameters
from thirty_one.infra.database import Database

BATCH = 1000


def in_batches(
    database: Database,
    table: str,
    key: Sequence[str],
    where: str,
    parameters: Parameters = (),
    assign: str | None = None,
) -> Iterator[int]:
    """Deletes the rows, or updates them by `assign`, after which they must no longer meet `where`.

    It yields the size of each batch once that is committed. Several processes may do the same work at once.
    """
    columns = ", ".join(key)
    query = f"""{f"UPDATE {table} SET {assign}" if assign else f"DELETE FROM {table}"}
                WHERE ({columns}) IN (SELECT {columns} FROM {table} WHERE {where} LIMIT {BATCH} FOR UPDATE)
                RETURNING true"""
    while count := len(database.rows(query, parameters)):
        yield count
