"""Reading a game's events."""

from collections.abc import Iterator
from datetime import UTC, datetime

from thirty_one.engine.events import Entry
from thirty_one.errors import Refusal
from thirty_one.features.games.storage.codec import read_event
from thirty_one.infra.database import Database
from thirty_one.infra.scheduling import Priority, TimeSlicer

_CHUNK = 1000  # events per query
_MANY = 300  # more than this is bulk work. It is more than the events between two checkpoints


def entries(
    database: Database, game_id: str, after: int, until: int, slicer: TimeSlicer | None = None
) -> Iterator[Entry]:
    """Yields to other requests between entries, so what the caller does with each is sliced too."""
    slicer = slicer or TimeSlicer(Priority.BULK if until - after > _MANY else Priority.REQUEST)
    for start in range(after, until, _CHUNK):
        end = min(start + _CHUNK, until)
        slicer.yield_if_due()
        with slicer.waiting():
            rows = database.rows(
                """SELECT version, at, format, body::text, sent FROM events
                   WHERE game_id = %s::uuid AND version > %s::int AND version <= %s::int ORDER BY version""",
                (game_id, start, end),
            )
        if len(rows) < end - start:
            raise Refusal("not_found", "This game's events are gone: it has just been pruned.")
        for row in rows:
            slicer.yield_if_due()
            yield read_entry(*row)


def read_entry(version: int, at: datetime, format: int, body: str, sent: str | None) -> Entry:
    return Entry(version, at.astimezone(UTC), read_event(format, body), sent)
