"""All that customises Flask and flask-smorest. A route needs only the names here."""

from thirty_one.api.extensions.auth import (
    Account,
    AccountEvenIfBanned,
    AccountOrApiKey,
    Admin,
    Anyone,
    AnyoneOrAccount,
    ApiKey,
    CachedSeat,
    OptionalAccount,
    Seat,
    SeatOrCachedSpectator,
    SeatOrFormerSeat,
    SeatOrSpectator,
    requires,
)
from thirty_one.api.extensions.context import current_runtime
from thirty_one.api.extensions.openapi import problems
from thirty_one.api.extensions.rate_limits import rate_limited
from thirty_one.api.extensions.smorest import Blueprint

__all__ = [
    "Account",
    "AccountEvenIfBanned",
    "AccountOrApiKey",
    "Admin",
    "Anyone",
    "AnyoneOrAccount",
    "ApiKey",
    "Blueprint",
    "CachedSeat",
    "OptionalAccount",
    "Seat",
    "SeatOrCachedSpectator",
    "SeatOrFormerSeat",
    "SeatOrSpectator",
    "current_runtime",
    "problems",
    "rate_limited",
    "requires",
]
