"""Loading a game, and finding out from a token who is asking about it."""

from dataclasses import dataclass

from thirty_one.engine.state import Game
from thirty_one.errors import Refusal
from thirty_one.features.games.storage.log import LoadedGame, read_game
from thirty_one.features.games.storage.seat_tokens import SeatTenure
from thirty_one.features.games.tokens import hashed
from thirty_one.infra.runtime import Runtime


@dataclass(frozen=True)
class Viewer:
    """Someone who may look at a game, with the game as it stood when they were authenticated."""

    loaded: LoadedGame
    tenure: SeatTenure | None  # None for a spectator

    @property
    def game(self) -> Game:
        return self.loaded.game

    @property
    def seat(self) -> int | None:
        return self.tenure.seat if self.tenure else None

    def check_still_seated(self, game: Game) -> None:
        """Call this before showing or changing a later state of the game."""
        if self.tenure and self.tenure.has_ended(game):
            raise TokenEnded


@dataclass(frozen=True)
class SeatHolder(Viewer):
    """Someone who has proved that they hold a seat."""

    tenure: SeatTenure
    token: str

    @property
    def seat(self) -> int:
        return self.tenure.seat


class TokenEnded(Refusal):
    def __init__(self) -> None:
        super().__init__("bad_token", "This token ended when its player left the game.")


def no_such_game() -> Refusal:
    return Refusal("not_found", "There is no game with this id. Use the `id` from the game's view.")


def load_game(runtime: Runtime, game_id: str) -> LoadedGame:
    """The whole game, hidden cards included, with no check of who is asking."""
    if found := read_game(runtime.database, game_id):
        return found[0]
    raise no_such_game()


def admit_spectator(runtime: Runtime, game_id: str) -> Viewer:
    return Viewer(load_game(runtime, game_id), None)


def authenticate(runtime: Runtime, game_id: str, token: str) -> SeatHolder:
    found = read_game(runtime.database, game_id, hashed(token))
    if found is None:
        raise no_such_game()
    loaded, tenure = found
    if tenure is None:
        raise Refusal("bad_token", "This is not a token of this game. Send the one that came with your seat.")
    holder = SeatHolder(loaded, tenure, token)
    holder.check_still_seated(loaded.game)
    return holder
