"""Whether this process should be sent requests."""

from thirty_one.errors import Refusal
from thirty_one.infra.migrate import check_migrated
from thirty_one.infra.runtime import Runtime


def check_ready(runtime: Runtime) -> None:
    """Raises Refusal if it should not."""
    if runtime.waiters.closed:
        raise Refusal("overloaded", "This server is stopping.")
    check_migrated(runtime.database)
