"""Writing to a game: one statement, which applies only at the version that was read."""

from functools import cache
from typing import Any, NamedTuple

import psycopg

from thirty_one.game.clock import due_at
from thirty_one.game.events import Entry
from thirty_one.game.state import Game
from thirty_one.store.codec import EVENT_FORMAT, write_events, write_state
from thirty_one.store.database import Database
from thirty_one.store.keys import KeyUse
from thirty_one.store.pooled import Pooled

CHECKPOINT_EVERY = 256


class Clash(Exception):
    """Another write got in first. Nothing of this one was kept."""


class Admission(NamedTuple):
    """A person who sits down with the change's first event."""

    seat: int
    token_hash: bytes
    key: KeyUse | None = None


class Change(NamedTuple):
    before: Game | None
    after: Game
    entries: list[Entry]
    admission: Admission | None = None
    swept: bool = False


# Each statement starts at the game's row, which gives all writers one lock order.
# The other parts select from `head`, so they do nothing when the version has moved on.
_PARTS = {
    "create": """head AS (
        INSERT INTO games (id, created_at, ended_at, due_at, version, in_lobby, variant, invite, state)
        VALUES (%(id)s::uuid, %(created_at)s, %(ended_at)s, %(due_at)s, %(version)s::int, %(in_lobby)s,
                %(variant)s, %(invite)s, %(state)s)
        RETURNING id)""",
    "update": """head AS (
        UPDATE games SET version = %(version)s::int, state = %(state)s, due_at = %(due_at)s,
                         ended_at = %(ended_at)s, in_lobby = %(in_lobby)s
        WHERE id = %(id)s::uuid AND version = %(expected)s::int RETURNING id)""",
    # A sweep that comes early is harmless, so most moves leave `due_at` and its index alone.
    "move": """head AS (
        UPDATE games SET version = %(version)s::int, state = %(state)s, due_at = least(due_at, %(due_at)s)
        WHERE id = %(id)s::uuid AND version = %(expected)s::int RETURNING id)""",
    "events": f"""logged AS (
        INSERT INTO events (game_id, version, at, format, body, sent)
        SELECT id, %(expected)s::int + place, %(at)s, {EVENT_FORMAT}, body,
               CASE place WHEN 1 THEN %(sent)s::text END
        FROM head, json_array_elements(%(events)s::json) WITH ORDINALITY AS event (body, place))""",
    "checkpoint": """kept AS (
        INSERT INTO checkpoints (game_id, version, state)
        SELECT id, %(version)s::int, %(state)s FROM head)""",
    "token": """admitted AS (
        INSERT INTO tokens (game_id, hash, seat, since)
        SELECT id, %(token)s, %(seat)s, %(expected)s::int + 1 FROM head)""",
    "key": """remembered AS (
        INSERT INTO idempotency_keys (hash, request, salt, game_id)
        SELECT %(key)s, %(request)s, %(salt)s, id FROM head)""",
}


def append(database: Database, *changes: Change) -> None:
    """Commits all the changes or, raising Clash, none."""
    with database.connection() as connection:
        if len(changes) == 1:
            _write(connection, changes[0])
            return
        # Not `connection.transaction()`: its rollback would wait on a frozen server, past the deadline.
        connection.execute("BEGIN; SET LOCAL idle_in_transaction_session_timeout = '5s'")
        try:
            for change in changes:
                _write(connection, change)
        except Clash:
            connection.execute("ROLLBACK")
            raise
        connection.execute("COMMIT")


def row_of(game: Game) -> dict[str, Any]:
    """The columns of `games`."""
    return {
        "id": game.id,
        "created_at": game.created_at,
        "ended_at": game.changed_at if game.over else None,
        "due_at": due_at(game),
        "version": game.version,
        "in_lobby": game.listed and game.status == "waiting",
        "variant": game.variant,
        "invite": game.invite,
        "state": write_state(game),
    }


def _write(connection: Pooled, change: Change) -> None:
    before, after, entries, admission, swept = change
    expected = before.version if before else 0
    values = row_of(after)
    values.update(expected=expected, at=entries[0].at, sent=entries[0].sent, events=write_events(entries))
    if before is None:
        parts = ["create", "events"]
    else:
        parts = ["move" if before.status == after.status == "playing" and not swept else "update", "events"]
    if after.version // CHECKPOINT_EVERY > expected // CHECKPOINT_EVERY:
        parts.append("checkpoint")
    if admission:
        parts.append("token")
        values.update(seat=admission.seat, token=admission.token_hash)
        if admission.key:
            parts.append("key")
            values.update(key=admission.key.hash, request=admission.key.request, salt=admission.key.salt)
    try:
        written = connection.rows(_statement(*parts), values)
    except psycopg.errors.UniqueViolation as error:
        if error.diag.table_name not in ("idempotency_keys", "games"):
            raise
        raise Clash from None  # the same key sent twice at once, or an invite that is taken
    if not written:
        raise Clash


@cache
def _statement(*parts: str) -> str:
    return f"WITH {', '.join(_PARTS[part] for part in parts)} SELECT true FROM head"
