"""This process's share of the work on due games. Each priority has slots of its own."""

from collections.abc import Callable

import gevent
from gevent.event import Event

from thirty_one.features.games.due_priority import DuePriority

_SLOTS = {
    DuePriority.CLOCK: 16,
    DuePriority.AWAITED_BOTS: 16,
    DuePriority.BOTS_AFTER_A_MISSED_TURN: 2,
    DuePriority.UNATTENDED_BOTS: 2,
}


class DueQueue:
    def __init__(self) -> None:
        self.room = dict(_SLOTS)
        self._running: set[tuple[str, DuePriority]] = set()
        self._has_work = Event()

    def start(self, game_id: str, priority: DuePriority, work: Callable[[], object]) -> None:
        task = game_id, priority
        if task in self._running:  # it has outlasted its lease
            return

        def run() -> None:
            try:
                work()
            finally:
                self._running.remove(task)
                self.room[priority] += 1
                if self.room[priority] == 1:  # more may be waiting for the slot
                    self.wake()

        self._running.add(task)
        self.room[priority] -= 1
        gevent.spawn(run)

    def wake(self) -> None:
        """Makes the background job look for due games now."""
        self._has_work.set()

    def sleep(self, seconds: float) -> None:
        self._has_work.wait(seconds)
        self._has_work.clear()
