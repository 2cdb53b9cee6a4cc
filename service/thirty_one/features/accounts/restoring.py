"""Erasing again what a restored backup has brought back, as the servers' logs list it."""

import re
from collections.abc import Callable, Iterable, Iterator

from thirty_one.errors import Refusal
from thirty_one.features.accounts.removal import ERASURE_MESSAGE, erase_account
from thirty_one.features.games.account_upkeep import erase_all_names
from thirty_one.infra.runtime import Runtime

Erase = Callable[[Runtime, str], None]

# For each kind of log line: a field and its value that mark it, the field with the id, and what to do.
_LINES: tuple[tuple[str, str, str, Erase], ...] = (
    ("message", ERASURE_MESSAGE, "account_id", erase_account),
    ("action", "erase_names", "game_id", erase_all_names),
)
_IS = r"""\\*"+\s*:\s*\\*"+"""  # log collectors add prefixes, and escape or double the quotes


def erasures_in(lines: Iterable[str]) -> Iterator[tuple[Erase, str]]:
    for line in lines:
        for field, value, id_field, erase in _LINES:
            if value in line and re.search(field + _IS + value, line):
                ids = re.findall(id_field + _IS + "([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})", line)
                yield from ((erase, id) for id in ids)


def erase_again(runtime: Runtime, erase: Erase, id: str) -> bool:
    """False if the database does not have it."""
    try:
        erase(runtime, id)
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise
        return False
    return True
