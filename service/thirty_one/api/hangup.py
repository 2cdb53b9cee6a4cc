"""Noticing that a waiting client has gone, so that its place is free at once."""

from collections.abc import Callable
from wsgiref.types import WSGIEnvironment

import gevent

_READ = 1


def on_hangup(environ: WSGIEnvironment, then: Callable[[], None]) -> Callable[[], None]:
    """Returns what ends the watch.

    A client that waits has nothing more to say, so anything readable is the end of its connection.
    One that pipelines a next request only gets its answer early.
    """
    watcher = gevent.get_hub().loop.io(environ["gunicorn.socket"].fileno(), _READ)

    def hung_up() -> None:
        watcher.stop()
        then()

    watcher.start(hung_up)
    return watcher.close
