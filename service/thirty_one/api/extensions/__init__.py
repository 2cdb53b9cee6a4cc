"""All that customises Flask and flask-smorest. A route needs only the names here."""

from thirty_one.api.extensions.auth import Account, Admin, Anyone, ApiKey, Seat, requires
from thirty_one.api.extensions.context import current_runtime
from thirty_one.api.extensions.openapi import problems
from thirty_one.api.extensions.rate_limits import rate_limited
from thirty_one.api.extensions.smorest import Blueprint

__all__ = [
    "Account",
    "Admin",
    "Anyone",
    "ApiKey",
    "Blueprint",
    "Seat",
    "current_runtime",
    "problems",
    "rate_limited",
    "requires",
]
