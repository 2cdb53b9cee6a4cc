"""The log of what admins change."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from thirty_one.api.extensions.auth import bearer_token
from thirty_one.api.extensions.context import current_runtime, request_context
from thirty_one.api.extensions.problems import CODES
from thirty_one.errors import Refusal
from thirty_one.features.admin_log.entries import begin_entry, confirm_entry, withdraw_entry

logger = logging.getLogger(__name__)
logger.setLevel(logging.INFO)  # whatever level the operator has set


@contextmanager
def log_change(action: str, **about: str | int | None) -> Iterator[None]:
    """In the database, and in the server's log, which a restore does not undo.

    A change that fails with a 5xx may have been made, so it is logged too.
    """
    runtime = current_runtime()
    key_number = runtime.settings.admin_keys.index(bearer_token()) + 1  # its place in the setting
    fields = {
        "action": action,
        **{name: value for name, value in about.items() if value is not None},
        "admin_key": key_number,
    }
    entry, line = begin_entry(runtime, fields), fields | {"request_id": request_context().request_id}
    try:
        yield
    except Exception as error:
        if isinstance(error, Refusal) and CODES[error.code].status < 500:
            withdraw_entry(runtime, entry)
        else:
            logger.info("admin change", extra=line | {"outcome": "unknown"})
        raise
    logger.info("admin change", extra=line | {"outcome": "done"})
    confirm_entry(runtime, entry)
