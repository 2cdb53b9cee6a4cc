"""People's names: what counts as one, and taking them out of a log."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator

from msgspec.structs import replace

from thirty_one.engine import events as e
from thirty_one.engine.state import SeatTenure
from thirty_one.engine.words import Player

LONGEST_NAME = 40

# Line and paragraph separators, and the marks that reorder the text around a name.
_UNSEEN_CONTROLS = re.compile("[\u2028-\u202e\u2066-\u2069]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"  # Hangul fillers and the empty Braille cell


def default_name(seat: int) -> str:
    return f"Player {seat + 1}"


def clean_name(typed: str) -> str:
    """Raises ValueError for characters that a name may not have. The caller checks its length."""
    name = typed.strip()
    # Normalising takes quadratic time, and would not bring a longer name down to the limit.
    if len(name) <= 10 * LONGEST_NAME:
        name = unicodedata.normalize("NFC", name)
    kinds = {unicodedata.category(each) for each in name if each not in _BLANK_LETTERS}
    if kinds & {"Cc", "Cs"} or _UNSEEN_CONTROLS.search(name):
        raise ValueError("A name may not contain control characters.")
    if kinds <= {"Cf", "Zs", "Mn"}:
        raise ValueError("A name needs at least one visible character.")
    return name


def without_names(
    events: Iterable[tuple[int, e.Event]], tenures: Container[SeatTenure] | None
) -> Iterator[tuple[int, e.Event]]:
    """The events that change, by version, when these people get their seats' default names. None is everyone.

    Someone who declines a rematch without sitting down has a tenure that begins at their `left` event.
    """
    since: dict[int, int] = {}

    def name_for(seat: int, began: int, name: str | None) -> str:
        is_erased = tenures is None or SeatTenure(seat, began) in tenures
        return default_name(seat) if is_erased else name or ""

    for version, event in events:
        changed = event
        match event:
            case e.Created() | e.Started():
                seats = tuple(
                    replace(each, name=name_for(each.seat, since.setdefault(each.seat, version), each.name))
                    if each.player == Player.HUMAN
                    else each
                    for each in event.seats
                )
                changed = replace(event, seats=seats)
            case e.Joined(seat, name):
                since[seat] = version
                changed = replace(event, name=name_for(seat, version, name))
            case e.Left(seat, name):
                changed = replace(event, name=name_for(seat, since.pop(seat, version), name))
        if changed != event:
            yield version, changed
