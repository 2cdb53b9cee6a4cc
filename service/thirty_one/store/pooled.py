"""A connection of the pool: psycopg's, less the work that it would repeat for every statement."""

from collections.abc import Mapping, Sequence
from typing import Any

import psycopg

Row = tuple[Any, ...]
Parameters = Sequence[Any] | Mapping[str, Any]


class Pooled(psycopg.Connection[Row]):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._cursors: dict[str, psycopg.Cursor[Row]] = {}

    def rows(self, query: str, parameters: Parameters = ()) -> list[Row]:
        """Each statement keeps its cursor, which then need not look up its adapters again."""
        if query not in self._cursors:
            self._cursors[query] = self.cursor(binary=True)
        return self._cursors[query].execute(query, parameters).fetchall()
