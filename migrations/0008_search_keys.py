"""An admin's search ignores accents and invisible characters. Postgres lacks the Unicode tables for that."""

from thirty_one.engine.names import search_key
from thirty_one.infra.connecting import Connection


def migrate(connection: Connection) -> None:
    names = connection.execute("SELECT id, name FROM accounts WHERE name !~ '^[!-~]+( [!-~]+)*$'").fetchall()
    connection.cursor().executemany(
        "UPDATE accounts SET folded_name = %s WHERE id = %s", [(search_key(name), id) for id, name in names]
    )
