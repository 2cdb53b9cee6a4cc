"""Where the next page of the lobby, or of a review, begins."""

import re
import struct
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime, timedelta
from uuid import UUID

from thirty_one.game.refusal import Refusal, invalid
from thirty_one.game.state import Game
from thirty_one.store.lobby import Place

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)
_PLACE = struct.Struct(">Q16s")


def cursor_below(game: Game) -> str:
    assert game.created_at
    return urlsafe_b64encode(_PLACE.pack((game.created_at - _EPOCH) // _TICK, UUID(game.id).bytes)).decode()


def read_place(cursor: str) -> Place:
    try:
        ticks, game_id = _PLACE.unpack(urlsafe_b64decode(cursor))
        return _EPOCH + ticks * _TICK, str(UUID(bytes=game_id))
    except (ValueError, OverflowError, struct.error):
        raise _bad_cursor() from None


def read_version(cursor: str, last: int) -> int:
    if not (re.fullmatch("[0-9]{1,9}", cursor) and 1 <= int(cursor) <= last):
        raise _bad_cursor()
    return int(cursor)


def _bad_cursor() -> Refusal:
    return invalid("cursor", "Send the `next` of the page before, unchanged.")
