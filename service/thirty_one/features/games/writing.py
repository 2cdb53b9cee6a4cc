"""The one way to change a game: load, decide, let the bots play, commit, and on a conflict start again."""

from collections.abc import Callable
from datetime import datetime
from typing import TypeVar
from uuid import uuid4

from thirty_one.engine.events import Created
from thirty_one.errors import Refusal
from thirty_one.features.games import metrics
from thirty_one.features.games.access import SeatHolder, load_game
from thirty_one.features.games.due_queue import DueQueue
from thirty_one.features.games.pending_change import PendingChange
from thirty_one.features.games.storage.append import append_events
from thirty_one.features.games.storage.log import LoadedGame
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.unit_of_work import Conflict, UnitOfWork

T = TypeVar("T")

# Each conflict means that someone else's write went through. Of 15 who join at once, one needs 15 tries.
MAX_ATTEMPTS = 32


class GameWrite:
    """One attempt at a write. No lock is held until it is committed."""

    def __init__(self, runtime: Runtime, is_retry: bool) -> None:
        self.unit_of_work = UnitOfWork(runtime.database)
        """Add other rows to this, and they are committed together with the games' events."""
        self._runtime = runtime
        self._is_retry = is_retry
        self._changes: list[PendingChange] = []

    def open_as(self, caller: SeatHolder) -> PendingChange:
        """The caller's game, provided that they still hold their seat."""
        loaded = load_game(self._runtime, caller.game.id) if self._is_retry else caller.loaded
        caller.check_still_seated(loaded.game)
        return self._open(loaded)

    def open(self, game_id: str) -> PendingChange:
        """Any game, for a change that is not made from a seat: a join, or the server's or operator's own."""
        return self._open(load_game(self._runtime, game_id))

    def create(self, created: Created, now: datetime) -> PendingChange:
        self._changes.append(PendingChange.of_new_game(self._runtime.database, str(uuid4()), created, now))
        return self._changes[-1]

    def _open(self, loaded: LoadedGame) -> PendingChange:
        self._changes.append(PendingChange(self._runtime.database, loaded.game, loaded.now))
        return self._changes[-1]

    def _commit(self) -> None:
        for change in self._changes:
            # A retry has to be quick, or it could lose again and again to the background job's bots.
            if change.in_background or not self._is_retry or not change.began_with_bot_on_turn:
                change.let_bots_play()
        changes = [change for change in self._changes if not change.is_empty]
        for change in changes:
            self.unit_of_work.add(append_events(change.finish()))
        self.unit_of_work.commit()
        for change in changes:
            for counter in change.move_counters:
                counter.inc()
            self._runtime.pubsub.publish(change.game.id, change.game.version)
            if change.game.bot_on_turn:
                self._runtime.singleton(DueQueue).wake()


def write_games(runtime: Runtime, decide: Callable[[GameWrite], T]) -> T:
    """Calls `decide`, commits what it added, and returns what it returned.

    `decide` opens or creates games and adds events to them, or raises Refusal. If another write gets in
    first, it is called again with the games as they then are, so it must have no other side effects.
    """
    for attempt in range(MAX_ATTEMPTS):
        write = GameWrite(runtime, is_retry=attempt > 0)
        result = decide(write)
        try:
            write._commit()
        except Conflict:
            metrics.CONFLICTS.inc()
        else:
            return result
    raise Refusal("overloaded", "Too many others are changing this game. Try again in a moment.")
