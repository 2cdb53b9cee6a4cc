"""Noticing that a waiting client has gone, so that its place is free at once."""

from collections.abc import Callable
from socket import socket

import gevent

_READ = 1


def watch_for_disconnect(client: socket, callback: Callable[[], None]) -> object:
    """Returns the watcher, whose `close` stops it.

    A client that waits has nothing more to send, so a readable socket means that it has closed.
    One that pipelines a next request only gets its answer early.
    """
    watcher = gevent.get_hub().loop.io(client.fileno(), _READ)

    def disconnected() -> None:
        watcher.stop()
        callback()

    watcher.start(disconnected)
    return watcher
