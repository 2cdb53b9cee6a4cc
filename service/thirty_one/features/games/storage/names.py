"""Erasing names from a stored game. It is the only change ever made to an event."""

from thirty_one.engine.names import without_names
from thirty_one.engine.state import SeatTenure
from thirty_one.features.games.storage.codec import EVENT_FORMAT, discarded_state, write_event
from thirty_one.features.games.storage.log import read_entry
from thirty_one.infra.database import Database, Transaction


def erase_names(database: Database, game_id: str, account_id: str | None = None) -> bool:
    """One account's name and its link to the game, or else everyone's name. False if the game is gone."""
    with database.transaction() as transaction:
        # The game's row first, as for any writer. A write that was decided before this one then conflicts.
        # The stored states have names too, so they are discarded, and the next reader replays the log.
        found = transaction.rows(
            "UPDATE games SET state = %s, revision = revision + 1 WHERE id = %s::uuid RETURNING true",
            (discarded_state(), game_id),
        )
        transaction.rows(
            "UPDATE checkpoints SET state = %s WHERE game_id = %s::uuid", (discarded_state(), game_id)
        )
        _rewrite_events(
            transaction, game_id, _unbind(transaction, game_id, account_id) if account_id else None
        )
    return bool(found)


def _unbind(transaction: Transaction, game_id: str, account_id: str) -> set[SeatTenure]:
    """Its seat tokens go too. With no account behind them, nothing would refuse them."""
    query = """WITH seats AS (DELETE FROM account_seats WHERE game_id = %s::uuid AND account_id = %s::uuid
                              RETURNING game_id, seat, since),
                    its_tokens AS (DELETE FROM tokens WHERE (game_id, seat, since) IN (TABLE seats))
               SELECT seat, since FROM seats"""
    return {SeatTenure(*row) for row in transaction.rows(query, (game_id, account_id))}


def _rewrite_events(transaction: Transaction, game_id: str, tenures: set[SeatTenure] | None) -> None:
    rows = transaction.rows(
        """SELECT version, at, format, body::text, sent FROM events
           WHERE game_id = %s::uuid AND body ->> 'kind' IN ('created', 'joined', 'left', 'started')
           ORDER BY version""",
        (game_id,),
    )
    entries = [read_entry(transaction, game_id, *row) for row in rows]
    changed = dict(without_names(((each.version, each.event) for each in entries), tenures))
    transaction.rows("SELECT set_config('thirty_one.erasing_names', 'on', true)")  # the trigger asks for it
    transaction.rows(
        f"""UPDATE events SET format = {EVENT_FORMAT}, body = new.body::json
            FROM unnest(%s::int[], %s::text[]) AS new (version, body)
            WHERE game_id = %s::uuid AND events.version = new.version""",
        (list(changed), [write_event(event) for event in changed.values()], game_id),
    )
