"""Opening a connection to Postgres."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from thirty_one.errors import SetupError
from thirty_one.infra.connection import Row
from thirty_one.infra.database_errors import NotMigrated

Connection = psycopg.Connection[Row]


def connection_options(url: str) -> dict[str, Any]:
    options: dict[str, Any] = {
        "autocommit": True,
        "connect_timeout": 3,
        "client_encoding": "utf8",
        "fallback_application_name": "thirty-one",
    }
    try:
        given = conninfo_to_dict(url)
    except psycopg.ProgrammingError as error:  # its message quotes the URL
        if "URI query parameter" in str(error) or "invalid connection option" in str(error):
            raise SetupError(
                "The database URL has a parameter that Postgres does not know. Remove it."
            ) from None
        raise SetupError("The database URL cannot be read. Percent-encode its password.") from None
    has_several_hosts = "," in str(given.get("host") or os.environ.get("PGHOST", ""))
    if has_several_hosts and "target_session_attrs" not in given and "PGTARGETSESSIONATTRS" not in os.environ:
        options["target_session_attrs"] = "read-write"  # otherwise libpq would settle for a standby
    return options


@contextmanager
def connect(url: str) -> Iterator[Connection]:
    """A connection outside the pool, with no deadline, for commands and for listening."""
    try:
        with psycopg.connect(url, prepare_threshold=None, **connection_options(url)) as connection:
            yield connection
    except psycopg.errors.UndefinedTable:
        raise NotMigrated from None
    except psycopg.Error as error:
        raise SetupError(f"Cannot use the database: {' '.join(str(error).split())}") from None


def is_behind_a_pooler(connection: Connection) -> bool:
    """PgBouncer makes up the process id that it tells its clients."""
    return connection.execute("SELECT pg_backend_pid()").fetchone() != (connection.info.backend_pid,)
