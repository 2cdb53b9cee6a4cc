"""Sharing a worker: work that only computes would otherwise keep every other request waiting."""

import time

import gevent
from gevent.lock import Semaphore

_SLICE_SECONDS = 0.002
_PAUSE_SECONDS = 0.001  # not 0, which would run ready greenlets but look at no socket

# Computations wait here one at a time, so that other requests are served between any two of them.
_queue = Semaphore()


class TimeSlicer:
    def __init__(self) -> None:
        self._began = self._resumed = time.monotonic()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    def yield_if_due(self) -> None:
        if time.monotonic() - self._resumed > _SLICE_SECONDS:
            with _queue:
                gevent.sleep(_PAUSE_SECONDS)
            self._resumed = time.monotonic()
