"""Which account sat in which seat. It is kept outside the log, so that no record names an account."""

from collections.abc import Mapping

import msgspec

from thirty_one.engine.state import AccountSeat, Game
from thirty_one.infra.database import Database, Transaction
from thirty_one.infra.unit_of_work import Statement

# A column for any query of `games`. `read_accounts` turns it into `Game.accounts`.
ACCOUNTS_COLUMN = """(SELECT json_agg(latest)::text FROM (
    SELECT DISTINCT ON (seat) seat, since, account_id, rating_change FROM account_seats
    WHERE account_seats.game_id = games.id ORDER BY seat, since DESC) AS latest)"""

_ACCOUNTS_READER = msgspec.json.Decoder(tuple[AccountSeat, ...])


def read_accounts(column: str) -> tuple[AccountSeat, ...]:
    return _ACCOUNTS_READER.decode(column)


def insert_account_seat(game_id: str, seat: AccountSeat, declined: bool) -> Statement:
    return Statement(
        """INSERT INTO account_seats (game_id, seat, since, account_id, declined)
           VALUES (%s::uuid, %s, %s, %s::uuid, %s)""",
        (game_id, seat.seat, seat.since, seat.account_id, declined),
    )


def update_account_seats(game: Game) -> Statement:
    """After someone has left the game, or it has ended."""
    return Statement(
        """UPDATE account_seats SET ended_at = %s, has_left = since <> (%s::int[])[seat + 1]
           WHERE game_id = %s::uuid""",
        (game.ended_at, [seat.since or 0 for seat in game.seats], game.id),
    )


def has_had_a_seat(database: Database, account_id: str, game_id: str) -> bool:
    query = """SELECT true FROM account_seats
               WHERE game_id = %s::uuid AND account_id = %s::uuid AND NOT declined LIMIT 1"""
    return bool(database.rows(query, (game_id, account_id)))


def is_playing_in(database: Database, account_id: str, game_id: str) -> bool:
    query = """SELECT true FROM account_seats
               WHERE game_id = %s::uuid AND account_id = %s::uuid AND ended_at IS NULL AND NOT has_left"""
    return bool(database.rows(query, (game_id, account_id)))


def store_rating_changes(transaction: Transaction, game_id: str, changes: Mapping[int, int]) -> None:
    transaction.rows(
        """UPDATE account_seats SET rating_change = change
           FROM unnest(%s::int[], %s::int[]) AS rated (seat, change)
           WHERE game_id = %s::uuid AND account_seats.seat = rated.seat""",
        (list(changes), list(changes.values()), game_id),
    )


def read_rating_changes(transaction: Transaction, game_id: str) -> dict[int, int]:
    query = (
        "SELECT seat, rating_change FROM account_seats WHERE game_id = %s::uuid AND rating_change IS NOT NULL"
    )
    return dict(transaction.rows(query, (game_id,)))


def running_games_of(database: Database, account_id: str) -> list[str]:
    query = """SELECT game_id::text FROM account_seats
               WHERE account_id = %s::uuid AND ended_at IS NULL AND NOT has_left"""
    return [game_id for (game_id,) in database.rows(query, (account_id,))]


def some_games_naming(database: Database, account_id: str, but_not: list[str]) -> list[str]:
    """A batch of the games that have, or had, this account's name in their log."""
    query = """SELECT game_id::text FROM account_seats
               WHERE account_id = %s::uuid AND game_id <> ALL (%s::uuid[]) LIMIT 100"""
    return list(dict.fromkeys(game_id for (game_id,) in database.rows(query, (account_id, but_not))))


def raise_revisions(transaction: Transaction, account_id: str) -> None:
    """Of the account's running games. The rows are locked in order, so that two of these cannot deadlock."""
    transaction.rows(
        """UPDATE games SET revision = revision + 1 WHERE id = ANY (ARRAY(
               SELECT id FROM games WHERE id IN (
                   SELECT game_id FROM account_seats
                   WHERE account_id = %s::uuid AND ended_at IS NULL AND NOT has_left)
               ORDER BY id FOR NO KEY UPDATE))""",
        (account_id,),
    )
