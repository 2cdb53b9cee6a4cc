"""Waiting for a game's next events."""

from collections.abc import Iterator

from gevent.lock import Semaphore

from thirty_one.engine.words import Status
from thirty_one.errors import Refusal
from thirty_one.features.games.access import Viewer, load_game
from thirty_one.features.games.storage.log import current_versions
from thirty_one.features.games.updates import PAGE, Update, update_since
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.waiters import Waiter

LONGEST_WAIT = 50
HEARTBEAT_SECONDS = 15
POLL_SECONDS = 2

# Waiters that wake together read a few at a time, which leaves connections for moves.
_readers = Semaphore(4)


def wait_for_events(
    runtime: Runtime, caller: Viewer, waiter: Waiter, after: int, limit: int, seconds: int
) -> Update:
    update = read_update(runtime, caller, after, limit)
    if update.events:
        return update
    waiter.admit()
    return (
        read_update(runtime, caller, after, limit)
        if waiter.wait(after, min(seconds, LONGEST_WAIT))
        else update
    )


def follow(runtime: Runtime, caller: Viewer, waiter: Waiter, update: Update) -> Iterator[Update | None]:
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
            update = read_update(runtime, caller, after, PAGE)
        except Refusal:
            return  # the client learns why when it reconnects


def is_last(update: Update) -> bool:
    return update.game.status in (Status.FINISHED, Status.ABANDONED) and not update.more


def poll_watched_games(runtime: Runtime) -> None:
    """Finds the changes whose notification was lost, because its sender died or our listener was away."""
    runtime.pubsub.reconnected.wait(POLL_SECONDS)
    runtime.pubsub.reconnected.clear()
    if watched := runtime.waiters.topics():
        for game_id, version in current_versions(runtime.database, watched).items():
            runtime.waiters.notify(game_id, version)


def read_update(runtime: Runtime, caller: Viewer, after: int, limit: int = PAGE) -> Update:
    if not _readers.acquire(timeout=3):
        raise Refusal("overloaded", "This server is too busy. Try again in a moment.")
    try:
        game = load_game(runtime, caller.game.id).game
        caller.check_still_seated(game)
        return update_since(runtime, game, caller.seat, after, limit)
    finally:
        _readers.release()
