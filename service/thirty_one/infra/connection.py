"""The pool's connection class."""

from collections.abc import Mapping, Sequence
from typing import Any

import psycopg

Row = tuple[Any, ...]
Parameters = Sequence[Any] | Mapping[str, Any]


class PooledConnection(psycopg.Connection[Row]):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._cursors: dict[str, psycopg.Cursor[Row]] = {}

    def rows(self, query: str, parameters: Parameters = ()) -> list[Row]:
        """Runs one statement and returns its rows, if it has any.

        Each distinct `query` keeps a cursor, which saves psycopg from looking up its adapters again. So
        pass values as `parameters`, never inside `query`.
        """
        if query not in self._cursors:
            self._cursors[query] = self.cursor(binary=True)
        cursor = self._cursors[query].execute(query, parameters)
        return [] if cursor.rownumber is None else cursor.fetchall()
