"""Sharing a worker: work that only computes would otherwise keep every other request waiting."""

import time

import gevent
from gevent.lock import Semaphore

_STRETCH_SECONDS = 0.002
_PAUSE_SECONDS = 0.001  # not 0, which would run ready greenlets but look at no socket

# Thinkers queue here, so that the others get a turn between any two of them.
_queue = Semaphore()


class Pace:
    def __init__(self) -> None:
        self._began = self._rested = time.monotonic()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    def breathe(self) -> None:
        if time.monotonic() - self._rested > _STRETCH_SECONDS:
            with _queue:
                gevent.sleep(_PAUSE_SECONDS)
            self._rested = time.monotonic()
