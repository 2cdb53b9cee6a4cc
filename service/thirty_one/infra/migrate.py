"""Bringing the schema up to date from plain SQL files, and Python files for what SQL cannot do."""

import runpy
from functools import cache
from pathlib import Path

from thirty_one.errors import SetupError
from thirty_one.infra.connecting import connect
from thirty_one.infra.database import Database, Queryable
from thirty_one.infra.database_errors import NotMigrated

_LOCK = 0x3331_6D69_6772  # any number that other programs are unlikely to take


def migrate(url: str) -> list[str]:
    """Applies what is missing, all or nothing, and names it. Safe from many processes at once."""
    with connect(url) as connection, connection.transaction():
        if connection.info.parameter_status("server_encoding") != "UTF8":
            raise SetupError("The database must be UTF8, to hold names in any script. Create it so.")
        connection.execute("SELECT pg_advisory_xact_lock(%s)", (_LOCK,))
        # Give up rather than make a live server's moves queue behind a wait for a table.
        connection.execute("SET LOCAL lock_timeout = '2s'")
        connection.execute(
            """CREATE TABLE IF NOT EXISTS migrations (
                   name text PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())"""
        )
        applied = {name for (name,) in connection.execute("SELECT name FROM migrations")}
        missing = [file for file in _files() if file.stem not in applied]
        for file in missing:
            if file.suffix == ".py":
                runpy.run_path(str(file))["migrate"](connection)
            else:
                connection.execute(file.read_bytes())
            connection.execute("INSERT INTO migrations (name) VALUES (%s)", (file.stem,))
    return [file.stem for file in missing]


def check_migrated(database: Database) -> None:
    """A schema that is ahead of this code passes: old servers go on during a rolling upgrade."""
    if not database.rows("SELECT true FROM migrations WHERE name = %s", (_files()[-1].stem,)):
        raise NotMigrated


def is_ahead(database: Queryable) -> bool:
    """Whether a newer version has migrated the database."""
    return bool(database.rows("SELECT true FROM migrations WHERE name > %s LIMIT 1", (_files()[-1].stem,)))


@cache
def _files() -> list[Path]:
    package = Path(__file__).parents[1]
    in_wheel, in_checkout = package / "migrations", package.parents[1] / "migrations"
    return sorted((in_wheel if in_wheel.is_dir() else in_checkout).glob("[0-9]*"))
