"""The pool's connection class."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

import psycopg
from gevent.socket import wait_read, wait_readwrite
from psycopg.abc import PQGen
from psycopg.waiting import Wait

T = TypeVar("T")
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

    def wait(self, gen: PQGen[T], *args: Any, **options: Any) -> T:
        """Waits on the socket by gevent itself. psycopg would use gevent's imitation of `poll`, which costs
        a move about 8% more. There is no time limit here, as `Database` puts one round every use."""
        try:
            wanted = next(gen)
            while True:
                (wait_read if wanted == Wait.R else wait_readwrite)(self.pgconn.socket)
                wanted = gen.send(wanted)  # libpq never blocks, so it is safe to report all of it as ready
        except StopIteration as finished:
            result: T = finished.value
            return result
