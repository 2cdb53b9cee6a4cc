"""Loading a game, and finding out from a token who is asking about it."""

import time
from dataclasses import dataclass, field

from thirty_one.engine.state import Game
from thirty_one.errors import Refusal
from thirty_one.features.games.cache import CachedGame, GameCache
from thirty_one.features.games.storage.seat_tokens import SeatTenure
from thirty_one.features.games.storage.states import LoadedGame, read_game
from thirty_one.features.games.tokens import hashed
from thirty_one.infra.runtime import Runtime

_CLOCK_SECONDS = 60  # how long a reading of the database's clock is used to date events
_SPECTATOR_SECONDS = 2  # no longer than a waiter can be behind when a notification is lost


@dataclass(frozen=True)
class Viewer:
    """Someone who may look at a game, with the game as it stood when they were authenticated."""

    loaded: LoadedGame
    tenure: SeatTenure | None  # None for a spectator
    from_cache: bool = field(default=False, kw_only=True)  # if so, the game may have changed since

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
        super().__init__("bad_token", "This token ended when its player left the game, or was removed.")


def no_such_game() -> Refusal:
    return Refusal("not_found", "There is no game with this id. Use the `id` from the game's view.")


def load_game(runtime: Runtime, game_id: str) -> LoadedGame:
    """The whole game, hidden cards included, with no check of who is asking."""
    return _read(runtime, game_id, None)[0]


def admit_spectator(runtime: Runtime, game_id: str, use_cache: bool = False) -> Viewer:
    cached = _cached(runtime, game_id) if use_cache else None
    if cached and time.monotonic() - cached.confirmed_at < _SPECTATOR_SECONDS:
        return Viewer(cached.loaded, None, from_cache=True)
    return Viewer(load_game(runtime, game_id), None)


def authenticate(runtime: Runtime, game_id: str, token: str, use_cache: bool = False) -> SeatHolder:
    """Use the cache only before `write_games`, which finds out whether it was right."""
    cached = _cached(runtime, game_id) if use_cache else None
    tenure = cached.tenures.get(hashed(token)) if cached else None
    if cached and tenure and not tenure.has_ended(cached.loaded.game):
        return SeatHolder(cached.loaded, tenure, token, from_cache=True)
    holder = identify(runtime, game_id, token)
    holder.check_still_seated(holder.game)
    return holder


def up_to_date(runtime: Runtime, caller: Viewer) -> Game:
    """The caller's game, read again if it came from the cache."""
    game = load_game(runtime, caller.game.id).game if caller.from_cache else caller.game
    caller.check_still_seated(game)
    return game


def identify(runtime: Runtime, game_id: str, token: str) -> SeatHolder:
    """Whose token it is, even if they have left the game since."""
    loaded, tenure = _read(runtime, game_id, hashed(token))
    if tenure is None:
        raise Refusal("bad_token", "This is not a token of this game. Send the one that came with your seat.")
    return SeatHolder(loaded, tenure, token)


def _cached(runtime: Runtime, game_id: str) -> CachedGame | None:
    """The cached game, unless it is known to be out of date."""
    cached = runtime.singleton(GameCache).get(game_id)
    if cached and cached.loaded.game.version >= runtime.waiters.latest(game_id):
        return cached if cached.loaded.time.age < _CLOCK_SECONDS else None
    return None


def _read(runtime: Runtime, game_id: str, token_hash: bytes | None) -> tuple[LoadedGame, SeatTenure | None]:
    began, cache = time.monotonic(), runtime.singleton(GameCache)
    found = read_game(runtime.database, game_id, token_hash)
    if found is None:
        cache.forget(game_id)
        raise no_such_game()
    loaded, tenure = found
    cached = cache.store_read(loaded, began)
    if token_hash and tenure:
        cached.tenures[token_hash] = tenure
    return found
