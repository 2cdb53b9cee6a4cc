"""Where the next page of the lobby, or of a review, begins."""

import re
import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime, timedelta
from uuid import UUID

from thirty_one.errors import FieldReason, Refusal, invalid
from thirty_one.features.games.storage.lobby import LobbyPosition

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)
_POSITION = struct.Struct(">Q16s")


def write_lobby_cursor(position: LobbyPosition) -> str:
    ticks = (position.created_at - _EPOCH) // _TICK
    return urlsafe_b64encode(_POSITION.pack(ticks, UUID(position.game_id).bytes)).decode()


def read_lobby_cursor(cursor: str) -> LobbyPosition:
    try:
        ticks, game_id = _POSITION.unpack(urlsafe_b64decode(cursor))
        return LobbyPosition(_EPOCH + ticks * _TICK, str(UUID(bytes=game_id)))
    except (ValueError, OverflowError, struct.error):
        raise _bad_cursor() from None


def read_review_cursor(cursor: str, last: int) -> int:
    if not (re.fullmatch("[0-9]{1,9}", cursor) and 1 <= int(cursor) <= last):
        raise _bad_cursor()
    return int(cursor)


def _bad_cursor() -> Refusal:
    return invalid("cursor", FieldReason.INVALID, "Send the `next` of the page before, unchanged.")
