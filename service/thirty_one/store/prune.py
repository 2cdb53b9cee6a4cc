"""Removing games that ended long ago."""

from collections.abc import Iterator
from datetime import timedelta

from thirty_one.store.database import connect

_OLD = "FROM games WHERE ended_at < now() - %(age)s"


def count_old_games(url: str, age: timedelta) -> int:
    with connect(url) as connection:
        count: int = connection.execute(f"SELECT count(*) {_OLD}", {"age": age}).fetchall()[0][0]
    return count


def prune(url: str, age: timedelta, batch: int) -> Iterator[int]:
    """Removes whole games, a batch a transaction, and yields the size of each batch."""
    with connect(url) as connection:
        while True:
            with connection.transaction():
                # The games' rows first, as for any writer; the later statements then see all their events.
                gone = connection.execute(
                    f"""DELETE FROM games WHERE id = ANY (ARRAY(
                            SELECT id {_OLD} ORDER BY ended_at LIMIT %(batch)s FOR UPDATE SKIP LOCKED))
                        RETURNING id""",
                    {"age": age, "batch": batch},
                ).fetchall()
                if not gone:
                    return
                for table in ("events", "checkpoints", "tokens", "idempotency_keys"):
                    connection.execute(
                        f"DELETE FROM {table} WHERE game_id = ANY (%s)", ([game_id for (game_id,) in gone],)
                    )
            yield len(gone)
