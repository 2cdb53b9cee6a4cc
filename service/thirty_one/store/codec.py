"""Events and states as they are stored."""

from collections.abc import Iterable

import msgspec

from thirty_one.game.events import Entry, Event
from thirty_one.game.state import Game

# Every format that was ever written keeps a reader here.
EVENT_FORMAT = 1
_EVENT_READERS = {1: msgspec.json.Decoder(Event)}

# A state is only a short cut. Change this with `Game`, and states of another format are refolded.
_STATE_FORMAT = b"\x01"
_STATE_READER = msgspec.msgpack.Decoder(Game)


def write_events(entries: Iterable[Entry]) -> str:
    return msgspec.json.encode([entry.event for entry in entries]).decode()


def read_event(format: int, body: str) -> Event:
    event: Event = _EVENT_READERS[format].decode(body)
    return event


def write_state(game: Game) -> bytes:
    return _STATE_FORMAT + msgspec.msgpack.encode(game)


def read_state(stored: bytes) -> Game | None:
    return _STATE_READER.decode(stored[1:]) if stored[:1] == _STATE_FORMAT else None
