"""Where the next page of a list begins, as text that a client sends back."""

import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from thirty_one.errors import FieldReason, Refusal, invalid

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)
_POSITION = struct.Struct(">Q16s")


class Position(NamedTuple):
    """A place in a list that is sorted by a time, and then by a UUID."""

    at: datetime
    id: str


def write_cursor(position: Position) -> str:
    return urlsafe_b64encode(_POSITION.pack(microseconds(position.at), UUID(position.id).bytes)).decode()


def read_cursor(cursor: str) -> Position:
    try:
        ticks, id = _POSITION.unpack(urlsafe_b64decode(cursor))
        return Position(_EPOCH + ticks * _TICK, str(UUID(bytes=id)))
    except (ValueError, OverflowError, struct.error):
        raise bad_cursor() from None


def bad_cursor(parameter: str = "cursor") -> Refusal:
    return invalid(parameter, FieldReason.INVALID, "Send the `next` of the page before, unchanged.")


def microseconds(at: datetime) -> int:
    """Since 1970."""
    return (at - _EPOCH) // _TICK
