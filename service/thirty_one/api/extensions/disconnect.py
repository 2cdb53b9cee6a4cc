"""Noticing that a waiting client has gone. The WSGI server provides the means."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import request

ON_DISCONNECT_KEY = "thirty_one.on_disconnect"  # in the WSGI environ


@contextmanager
def on_disconnect(callback: Callable[[], None]) -> Iterator[None]:
    """Calls back if the client closes its connection meanwhile."""
    stop_watching = request.environ[ON_DISCONNECT_KEY](callback)
    try:
        yield
    finally:
        stop_watching()
