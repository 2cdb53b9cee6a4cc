"""Seat tokens. Only their hashes are stored."""

from thirty_one.engine.state import Game
from thirty_one.infra.database import Transaction
from thirty_one.infra.unit_of_work import Statement


def insert_token(game: Game, seat: int, token_hash: bytes) -> Statement:
    """For the person who now holds that seat of `game`."""
    return Statement(
        """INSERT INTO tokens (game_id, hash, seat, since) VALUES (%s::uuid, %s, %s, %s)
           ON CONFLICT DO NOTHING""",
        (game.id, token_hash, seat, game.seats[seat].since),
    )


def delete_tokens_of(transaction: Transaction, account_id: str) -> None:
    transaction.rows(
        """DELETE FROM tokens t USING account_seats a
           WHERE a.account_id = %s::uuid AND (t.game_id, t.seat, t.since) = (a.game_id, a.seat, a.since)""",
        (account_id,),
    )
