"""Who is asking about which game: the first two checks of every request."""

from datetime import datetime
from typing import NamedTuple

from thirty_one.game.refusal import Refusal
from thirty_one.game.state import Game
from thirty_one.store import log
from thirty_one.tables.house import House
from thirty_one.tables.tokens import hashed


class Caller(NamedTuple):
    game_id: str
    token: str | None


class Visit(NamedTuple):
    game: Game
    now: datetime
    seat: int | None  # None for a spectator

    @property
    def own_seat(self) -> int:
        if self.seat is None:
            raise Refusal("bad_token", "This needs your seat's token: send `Authorization: Bearer TOKEN`.")
        return self.seat


class HasLeft(Refusal):
    def __init__(self) -> None:
        super().__init__("bad_token", "This token ended when its player left the game.")


def no_such_game() -> Refusal:
    return Refusal("not_found", "There is no game with this id. Use the `id` from the game's view.")


def visit(house: House, caller: Caller) -> Visit:
    head = log.head(house.database, caller.game_id, None if caller.token is None else hashed(caller.token))
    if head is None:
        raise no_such_game()
    game, now, stay = head
    if caller.token is None:
        return Visit(game, now, None)
    if stay is None:
        raise Refusal("bad_token", "This is not a token of this game. Send the one that came with your seat.")
    if game.seats[stay.seat].since != stay.since:
        raise HasLeft
    return Visit(game, now, stay.seat)
