"""Noticing that a waiting client has gone. The WSGI server provides the means."""

from collections.abc import Callable
from contextlib import closing
from typing import Any

from flask import request

ON_DISCONNECT_KEY = "thirty_one.on_disconnect"  # in the WSGI environ


def on_disconnect(callback: Callable[[], None]) -> closing[Any]:
    """Calls back if the client closes its connection during the `with` block."""
    return closing(request.environ[ON_DISCONNECT_KEY](callback))
