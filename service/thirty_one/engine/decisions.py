"""Reading the moves back out of a log."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from thirty_one.engine import events as e
from thirty_one.engine.moves import Move
from thirty_one.engine.words import MoveKind


def with_next(entries: Iterable[e.Entry]) -> Iterator[tuple[e.Entry, e.Event | None]]:
    """Each entry with the event after it, which may be its move's knock."""
    for entry, following in pairwise(chain(entries, [None])):
        assert entry is not None
        yield entry, following.event if following else None


def move_behind(event: e.Event, following: e.Event | None) -> Move | None:
    """The move that begins with `event`, for an event that comes when a seat has to move."""
    if not isinstance(event, e.AnyAct):
        return None
    knock = isinstance(following, e.Knocked) and following.seat == event.seat and not following.automatic
    match event:
        case e.Drew():
            return Move(MoveKind.DRAW_STOCK if event.source == "stock" else MoveKind.DRAW_UPCARD)
        case e.Discarded():
            return Move(MoveKind.DISCARD, event.card, knock=knock)
        case e.Swapped(gave=(card,), took=(take,)):
            return Move(MoveKind.SWAP, card, take, knock)
        case e.Swapped():
            return Move(MoveKind.SWAP_ALL, knock=knock)
        case e.Knocked():
            return Move(MoveKind.KNOCK)
    return Move(MoveKind.PASS)
