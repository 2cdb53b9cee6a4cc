"""What the routes that wait have in common."""

from contextlib import ExitStack

from thirty_one.api.extensions import current_runtime
from thirty_one.api.extensions.disconnect import on_disconnect
from thirty_one.api.extensions.rate_limits import client_address
from thirty_one.features.games.access import Viewer
from thirty_one.infra.waiters import Waiter


def new_waiter(caller: Viewer, cleanup: ExitStack) -> Waiter:
    """It stops waiting when the client goes, and `cleanup` frees its place."""
    owner = (caller.game.id, caller.seat) if caller.tenure else None
    waiter = current_runtime().waiters.add(caller.game.id, owner, client_address())
    cleanup.callback(waiter.close)
    cleanup.enter_context(on_disconnect(waiter.dismiss))
    return waiter
