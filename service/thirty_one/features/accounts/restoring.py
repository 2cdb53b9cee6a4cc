"""Erasing again what a restored backup has brought back, as the servers' logs list it."""

import re
from collections.abc import Callable, Iterable, Iterator

from thirty_one.errors import Refusal
from thirty_one.features.accounts.cleanup import ERASURE_MESSAGE
from thirty_one.features.accounts.removal import erase_account
from thirty_one.features.games.account_upkeep import erase_names
from thirty_one.infra.runtime import Runtime

Erase = Callable[..., None]

# For each kind of log line: a field and its value that mark it, the field with the id, and what to do.
_LINES: tuple[tuple[str, str, str, Erase], ...] = (
    ("message", ERASURE_MESSAGE, "account_id", erase_account),
    ("action", "erase_names", "game_id", erase_names),
)
_IS = r"""\\*"+\s*:\s*\\*"+"""  # log collectors add prefixes, and escape or double the quotes
_ID_AND_SEAT = r"""([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?:[\\",\s]+seat[\\":\s]+([0-9]+))?"""


def erasures_in(lines: Iterable[str]) -> Iterator[tuple[Erase, tuple[object, ...]]]:
    """Each with its arguments."""
    for line in lines:
        for field, value, id_field, erase in _LINES:
            if value in line and re.search(field + _IS + value, line):
                for id, seat in re.findall(id_field + _IS + _ID_AND_SEAT, line):
                    yield erase, (id, int(seat)) if seat else (id,)


def erase_again(runtime: Runtime, erase: Erase, arguments: tuple[object, ...]) -> bool:
    """False if the database does not have it."""
    try:
        erase(runtime, *arguments)
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise
        return False
    return True
