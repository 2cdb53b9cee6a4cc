"""How a feature declares its SQL tables, so that upkeep covers every one of them."""

from collections.abc import Callable
from dataclasses import dataclass

from thirty_one.infra.connecting import Connection


@dataclass(frozen=True, kw_only=True)
class Table:
    """A test fails on a table that a migration creates and no feature declares."""

    name: str
    pruned_by: str | None
    """The column with the game id by which `thirty-one prune` deletes rows. None if it leaves them."""
    rebuilt_by: Callable[[Connection], None] | None
    """For derived data: what fills the table after `thirty-one rebuild` has emptied it."""
    personal_data: str | None
    """What it holds about people, for whoever must answer a request for erasure. No code acts on this."""
    outlives_games: bool = False
    """Whether its rows name a game, and are meant to stay when that game is pruned."""


TABLES = (
    # A background job also deletes each key after 24 hours.
    Table(name="idempotency_keys", pruned_by="game_id", rebuilt_by=None, personal_data=None),
    # A row is deleted as soon as it has been read.
    Table(name="outbox", pruned_by=None, rebuilt_by=None, personal_data="account ids"),
)
