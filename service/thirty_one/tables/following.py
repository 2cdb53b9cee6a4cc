"""Waiting for a game's next events."""

from collections.abc import Iterator

from gevent.lock import Semaphore

from thirty_one.game.refusal import Refusal
from thirty_one.tables.house import House
from thirty_one.tables.updates import PAGE, Update, catch_up
from thirty_one.tables.visit import Caller
from thirty_one.tables.waiters import Waiter

LONGEST_WAIT = 50
HEARTBEAT_SECONDS = 15

# A crowd that wakes together reads a few at a time, and leaves the pool to the movers.
_readers = Semaphore(4)


def wait_for_events(
    house: House, caller: Caller, waiter: Waiter, after: int, limit: int, seconds: int
) -> Update:
    update = catch_up(house, caller, after, limit)
    if update.events:
        return update
    waiter.take_a_place()
    return _reread(house, caller, after, limit) if waiter.wait(after, min(seconds, LONGEST_WAIT)) else update


def follow(house: House, caller: Caller, waiter: Waiter, update: Update) -> Iterator[Update | None]:
    """That update and all later ones, with None for a heartbeat. Each read checks the token again."""
    while True:
        yield update
        after, more = update.game.version, update.more
        if is_last(update) or waiter.dismissed:
            return
        del update  # an idle stream should hold next to nothing
        while not (more or waiter.wait(after, HEARTBEAT_SECONDS)):
            if waiter.dismissed:
                return
            yield None
        try:
            update = _reread(house, caller, after, PAGE)
        except Refusal:
            return  # the client learns why when it reconnects


def is_last(update: Update) -> bool:
    return update.game.status in ("finished", "abandoned") and not update.more


def _reread(house: House, caller: Caller, after: int, limit: int) -> Update:
    if not _readers.acquire(timeout=3):
        raise Refusal("overloaded", "This server is too busy. Try again in a moment.")
    try:
        return catch_up(house, caller, after, limit)
    finally:
        _readers.release()
