"""The log of what admins change."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from thirty_one.api.extensions.auth import bearer_token
from thirty_one.api.extensions.context import current_runtime, request_context
from thirty_one.api.extensions.problems import CODES
from thirty_one.errors import Refusal

logger = logging.getLogger(__name__)
logger.setLevel(logging.INFO)  # whatever level the operator has set


@contextmanager
def log_change(action: str, **ids: str) -> Iterator[None]:
    """A change that fails with a 5xx may have been made, so it is logged too. No line has a name or a key."""
    key_number = current_runtime().settings.admin_keys.index(bearer_token()) + 1  # its place in the setting
    fields = {
        "action": action,
        **ids,
        "admin_key": key_number,
        "request_id": request_context().request_id,
    }
    try:
        yield
    except Exception as error:
        if not isinstance(error, Refusal) or CODES[error.code].status >= 500:
            logger.info("admin change", extra=fields | {"outcome": "unknown"})
        raise
    logger.info("admin change", extra=fields | {"outcome": "done"})
