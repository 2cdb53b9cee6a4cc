"""Appending to a game's log: one statement, which applies only if the game is still as it was read."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from thirty_one.engine.clock import due_at
from thirty_one.engine.events import Entry
from thirty_one.engine.state import Game
from thirty_one.engine.words import Status
from thirty_one.features.games.due_priority import due_priority
from thirty_one.features.games.storage.codec import EVENT_FORMAT, write_events, write_state
from thirty_one.infra import outbox
from thirty_one.infra.unit_of_work import Statement

CHECKPOINT_EVERY = 256


class Change(NamedTuple):
    before: Game | None  # None for a new game
    after: Game
    entries: list[Entry]
    ends_lease: bool = False  # the background job leased the game by moving `due_at`, so that must be reset
    stored_before: bytes | None = None  # the stored state that `before` was read from
    stored_after: bytes | None = None  # `after`, if it has been encoded already
    revision: int = 0  # of the row that `before` was read from
    messages: Sequence[outbox.Message] = ()


# Each statement begins with the game's row, which gives all writers one lock order.
# The other parts select from `game`, so they do nothing when that row did not match.
_INSERT_GAME = """game AS (
    INSERT INTO games (id, created_at, ended_at, due_at, due_priority, version, in_lobby, variant, invite,
                       turn, state)
    VALUES (%(id)s::uuid, %(created_at)s, %(ended_at)s, %(due_at)s, %(due_priority)s, %(version)s::int,
            %(in_lobby)s, %(variant)s, %(invite)s, %(turn)s, %(state)s)
    RETURNING id)"""
# After a restore or a failover, the same version may stand for other events. So the state is compared too.
_IS_UNCHANGED = """id = %(id)s::uuid AND version = %(expected)s::int AND revision = %(revision)s
                   AND state = coalesce(%(stored_before)s, state)"""
_SET_TURN = """turn = %(turn)s,
               turn_changed_at = CASE WHEN turn = %(turn)s THEN turn_changed_at ELSE now() END"""
_UPDATE_GAME = f"""game AS (
    UPDATE games SET version = %(version)s::int, state = %(state)s, due_at = %(due_at)s,
                     due_priority = %(due_priority)s, ended_at = %(ended_at)s, in_lobby = %(in_lobby)s,
                     {_SET_TURN}
    WHERE {_IS_UNCHANGED} RETURNING id)"""
# It is harmless for `due_at` to be too early, so most moves leave that column and its index alone.
_UPDATE_GAME_IN_PLAY = f"""game AS (
    UPDATE games SET version = %(version)s::int, state = %(state)s, due_at = least(due_at, %(due_at)s),
                     due_priority = %(due_priority)s, {_SET_TURN}
    WHERE {_IS_UNCHANGED} RETURNING id)"""
_INSERT_EVENTS = f"""new_events AS (
    INSERT INTO events (game_id, version, at, format, body, sent)
    SELECT id, %(expected)s::int + place, %(at)s, {EVENT_FORMAT}, body,
           CASE place WHEN 1 THEN %(sent)s::text END
    FROM game, json_array_elements(%(events)s::json) WITH ORDINALITY AS event (body, place))"""
_INSERT_CHECKPOINT = """new_checkpoint AS (
    INSERT INTO checkpoints (game_id, version, state)
    SELECT id, %(version)s::int, %(state)s FROM game)"""
_INSERT_MESSAGES = f"new_messages AS ({outbox.insert_sql('EXISTS (SELECT FROM game)')})"


def append_events(change: Change) -> Statement:
    before, after, entries = change.before, change.after, change.entries
    expected = before.version if before else 0
    values = row_of(after, change.stored_after)
    values.update(expected=expected, stored_before=change.stored_before, revision=change.revision)
    values.update(at=entries[0].at, sent=entries[0].sent, events=write_events(entries))
    if before is None:
        parts = [_INSERT_GAME, _INSERT_EVENTS]
    elif before.status == after.status == Status.PLAYING and not change.ends_lease:
        parts = [_UPDATE_GAME_IN_PLAY, _INSERT_EVENTS]
    else:
        parts = [_UPDATE_GAME, _INSERT_EVENTS]
    if after.version // CHECKPOINT_EVERY > expected // CHECKPOINT_EVERY:
        parts.append(_INSERT_CHECKPOINT)
    if change.messages:
        parts.append(_INSERT_MESSAGES)
        values["messages"] = outbox.encode(change.messages)
    # A new game's random invite may, very rarely, be taken already.
    return Statement(_sql(*parts), values, must_return_a_row=True, duplicate_is_conflict=before is None)


def lock_game(game_id: str, version: int = 0) -> Statement:
    """For a commit that adds no event to the game. It does two jobs.

    It keeps `prune` from deleting the game while rows about it are written. And it makes an earlier write
    safe to report as applied: a commit whose wait for the synchronous standby was cancelled is visible, but
    a failover could still lose it. A row lock is a write, so it commits only once the standby has caught up.

    `version` is the one that was read. If a failover has taken the game back before it, the commit conflicts.
    """
    sql = "SELECT true FROM games WHERE id = %s::uuid AND version >= %s::int FOR KEY SHARE"
    return Statement(sql, (game_id, version), must_return_a_row=True)


def row_of(game: Game, state: bytes | None = None) -> dict[str, Any]:
    """The columns of `games`."""
    return {
        "id": game.id,
        "created_at": game.created_at,
        "ended_at": game.ended_at,
        "due_at": due_at(game),
        "due_priority": due_priority(game).value,
        "version": game.version,
        "in_lobby": game.listed and game.status == Status.WAITING,
        "variant": game.variant,
        "invite": game.invite,
        "turn": game.round.turn if game.round else None,
        "state": state or write_state(game),
    }


@cache
def _sql(*parts: str) -> str:
    return f"WITH {', '.join(parts)} SELECT true FROM game"
