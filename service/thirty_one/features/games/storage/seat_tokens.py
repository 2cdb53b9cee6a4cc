"""Seat tokens. Only their hashes are stored."""

from typing import NamedTuple

from thirty_one.engine.state import Game
from thirty_one.infra.unit_of_work import Statement


class SeatTenure(NamedTuple):
    """What a token stands for: one person's time in one seat, from the version at which they sat down."""

    seat: int
    since: int

    def has_ended(self, game: Game) -> bool:
        return game.seats[self.seat].since != self.since


def insert_token(game: Game, seat: int, token_hash: bytes) -> Statement:
    """For the person who now holds that seat of `game`."""
    return Statement(
        "INSERT INTO tokens (game_id, hash, seat, since) VALUES (%s::uuid, %s, %s, %s)",
        (game.id, token_hash, seat, game.seats[seat].since),
    )
