"""How a feature declares its SQL tables, so that upkeep covers every one of them."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Table:
    """A test fails on a table that a migration creates and no feature declares."""

    name: str
    pruned_by: str | None
    """The column with the game id by which `thirty-one prune` deletes rows. None if it leaves them."""
    rebuilt: bool
    """Whether `thirty-one rebuild` empties the table and fills it again from the event log."""
    personal_data: str | None
    """What it holds about people, and so what has to be erased from it. None if nothing."""
