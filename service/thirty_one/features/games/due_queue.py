"""This process's share of the work on due games."""

from gevent.event import Event
from gevent.pool import Pool

GAMES_AT_ONCE = 16


class DueQueue:
    def __init__(self) -> None:
        self.pool = Pool(GAMES_AT_ONCE)
        self._has_work = Event()

    def wake(self) -> None:
        """Makes the background job look for due games now."""
        self._has_work.set()

    def sleep(self, seconds: float) -> None:
        self._has_work.wait(seconds)
        self._has_work.clear()
