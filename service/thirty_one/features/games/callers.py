"""Who is asking about a game."""

from dataclasses import dataclass, field
from typing import Protocol, Self

from thirty_one.engine.state import Game, SeatTenure
from thirty_one.errors import Refusal
from thirty_one.features.games.storage.states import LoadedGame
from thirty_one.infra.database import Queryable
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.unit_of_work import Statement


class CallerAccount(Protocol):
    """What games need of the account behind a request. The accounts feature provides it."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def has_fixed_name(self) -> bool:
        """Whether its seats may have no other."""

    @property
    def token_epoch(self) -> int:
        """It goes up whenever any of the account's tokens stop working."""

    @property
    def seconds_left(self) -> float:
        """Until the caller's token expires. Infinite if it never does."""

    def has_lost_its_key(self, runtime: Runtime) -> bool:
        """Whether the provider has withdrawn the key that signed the caller's token. It reads nothing."""

    def by_seat_token(self, token_epoch: int) -> Self:
        """For a caller who sends a seat token of that epoch. Raises Refusal if it has been revoked."""

    def read_again(self, database: Queryable) -> Self:
        """Raises Refusal if the caller's token has stopped working, or the account is banned."""

    def may_be_revoked(self, runtime: Runtime) -> bool:
        """A guess that reads nothing. It is good enough for a spectator, who sees no secret."""

    def lock_statement(self) -> Statement:
        """It makes a commit conflict if `token_epoch` has gone up, and keeps it from going up meanwhile."""


@dataclass(frozen=True)
class Viewer:
    """Someone who may look at a game, with the game as it stood when they were authenticated."""

    loaded: LoadedGame
    tenure: SeatTenure | None  # None for a spectator
    from_cache: bool = field(default=False, kw_only=True)  # if so, the game may have changed since
    account: CallerAccount | None = field(default=None, kw_only=True)  # the token's, or the seat's
    has_account_token: bool = field(default=False, kw_only=True)  # in place of a seat token

    @property
    def game(self) -> Game:
        return self.loaded.game

    @property
    def seat(self) -> int | None:
        return self.tenure.seat if self.tenure else None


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


class NotSeated(Refusal):
    def __init__(self) -> None:
        super().__init__("not_seated", "Your account has no seat in this game. You can only watch it.")
