"""Replacing names in a stored game. It is the only change ever made to an event."""

from collections.abc import Callable

from thirty_one.engine.names import default_name, renamed
from thirty_one.engine.state import SeatTenure
from thirty_one.features.games.storage.codec import EVENT_FORMAT, discarded_state, write_event
from thirty_one.features.games.storage.log import read_entry
from thirty_one.infra.database import Database, Transaction


def erase_names(database: Database, game_id: str, seat: int | None) -> bool:
    """Of everyone who has had that seat, or any. False if the game is gone."""
    with database.transaction() as transaction:
        found = _discard_states(transaction, game_id)
        _rewrite_events(
            transaction, game_id, lambda each: default_name(each.seat) if seat in (None, each.seat) else None
        )
    return found


def erase_account(database: Database, game_id: str, account_id: str) -> None:
    """Its name, its link to the game, and its seat tokens, which nothing would refuse without that link."""
    query = """WITH seats AS (DELETE FROM account_seats WHERE game_id = %s::uuid AND account_id = %s::uuid
                              RETURNING game_id, seat, since),
                    its_tokens AS (DELETE FROM tokens WHERE (game_id, seat, since) IN (TABLE seats))
               SELECT seat, since FROM seats"""
    with database.transaction() as transaction:
        _discard_states(transaction, game_id)
        names = {
            SeatTenure(*row): default_name(row[0]) for row in transaction.rows(query, (game_id, account_id))
        }
        _rewrite_events(transaction, game_id, names.get)


def rename_account(database: Database, game_id: str, account_id: str, name: str) -> None:
    query = "SELECT seat, since FROM account_seats WHERE game_id = %s::uuid AND account_id = %s::uuid"
    with database.transaction() as transaction:
        _discard_states(transaction, game_id)
        names = {SeatTenure(*row): name for row in transaction.rows(query, (game_id, account_id))}
        _rewrite_events(transaction, game_id, names.get)


def _discard_states(transaction: Transaction, game_id: str) -> bool:
    """They have names too. The next reader replays the log."""
    # The game's row first, as for any writer. A write that was decided before this one then conflicts.
    query = "UPDATE games SET state = %s, revision = revision + 1 WHERE id = %s::uuid RETURNING true"
    found = transaction.rows(query, (discarded_state(), game_id))
    transaction.rows(
        "UPDATE checkpoints SET state = %s WHERE game_id = %s::uuid", (discarded_state(), game_id)
    )
    return bool(found)


def _rewrite_events(
    transaction: Transaction, game_id: str, new_name: Callable[[SeatTenure], str | None]
) -> None:
    rows = transaction.rows(
        """SELECT version, at, format, body::text, sent FROM events
           WHERE game_id = %s::uuid AND body ->> 'kind' IN ('created', 'joined', 'left', 'started')
           ORDER BY version""",
        (game_id,),
    )
    entries = [read_entry(transaction, game_id, *row) for row in rows]
    changed = dict(renamed(((each.version, each.event) for each in entries), new_name))
    transaction.rows("SELECT set_config('thirty_one.erasing_names', 'on', true)")  # the trigger asks for it
    transaction.rows(
        f"""UPDATE events SET format = {EVENT_FORMAT}, body = new.body::json
            FROM unnest(%s::int[], %s::text[]) AS new (version, body)
            WHERE game_id = %s::uuid AND events.version = new.version""",
        (list(changed), [write_event(event) for event in changed.values()], game_id),
    )
