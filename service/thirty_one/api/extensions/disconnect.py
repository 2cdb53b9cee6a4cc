"""Noticing that a waiting client has gone. The WSGI server provides the means."""

from collections.abc import Callable

from flask import request

ON_DISCONNECT_KEY = "thirty_one.on_disconnect"  # in the WSGI environ


def on_disconnect(callback: Callable[[], None]) -> Callable[[], None]:
    """Calls back when the client closes its connection. Returns a function that stops the watch."""
    stop: Callable[[], None] = request.environ[ON_DISCONNECT_KEY](callback)
    return stop
