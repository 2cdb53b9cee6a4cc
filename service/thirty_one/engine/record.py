"""The record: a whole game as one JSON document. docs/records.md specifies it."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Annotated, Any

import msgspec

from thirty_one.engine.events import Entry, Event, GameEnded
from thirty_one.engine.state import Game

RECORD_FORMAT = 1

# Both leave room for the longest game, deeply indented and saved as UTF-16.
MOST_BYTES = 128 * 2**20
_MOST_VALUES = 3_000_000
_MOST_EVENT_BYTES = 2**20

_Hex = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class NotARecord(Exception):
    pass


class Inconsistent(Exception):
    def __init__(self, version: int, why: str) -> None:
        super().__init__(f"Event {version} is inconsistent: {why}.")
        self.version = version


class _Format(msgspec.Struct):
    format: int


class _Place(msgspec.Struct):
    version: int
    at: Annotated[datetime, msgspec.Meta(tz=True)]


class Record(msgspec.Struct):
    format: int
    id: str
    seed: _Hex
    commitment: _Hex
    events: list[msgspec.Raw]

    def entries(self) -> Iterator[Entry]:
        """Read one at a time, so that the first fault of any kind is the one reported."""
        for version, raw in enumerate(self.events, 1):
            if len(raw) > _MOST_EVENT_BYTES:
                raise Inconsistent(version, "it is larger than any event")
            try:
                fields = msgspec.json.decode(raw, type=dict[str, Any])
                place = msgspec.convert(fields, _Place)
                del fields["version"], fields["at"]
                if fields.get("kind") == "created":
                    fields["seed"] = self.seed
                event = msgspec.convert(fields, Event)
            except (msgspec.DecodeError, RecursionError) as error:
                raise Inconsistent(version, f"it cannot be read ({error})") from None
            if place.version != version:
                raise Inconsistent(version, f"it is numbered {place.version}")
            if not 2000 <= place.at.year < 9000:
                raise Inconsistent(version, "its time is out of range")
            yield Entry(version, place.at, event)


def write_record(game: Game, entries: Iterable[Entry]) -> bytes:
    events = []
    for entry in entries:
        fields = {"version": entry.version, "at": entry.at, **msgspec.to_builtins(entry.event)}
        fields.pop("seed", None)  # it stands once, at the top
        fields.pop("invite", None)
        events.append(msgspec.Raw(msgspec.json.encode(fields)))
        if isinstance(entry.event, GameEnded):
            break
    return msgspec.json.encode(Record(RECORD_FORMAT, game.id, game.seed, game.commitment, events)) + b"\n"


def check_size(size: int, values: int = 0) -> None:
    if size > MOST_BYTES or values > _MOST_VALUES:
        raise NotARecord("it is larger than the record of the longest game")


def read_record(saved: bytes) -> Record:
    check_size(len(saved), sum(map(saved.count, b",[{")))
    try:
        # Encoded again, the events take little memory while they wait to be read.
        compact = msgspec.json.encode(json.loads(saved))
        if (format := msgspec.json.decode(compact, type=_Format).format) != RECORD_FORMAT:
            raise NotARecord(f"its format is {format}, and this version of Thirty-One reads {RECORD_FORMAT}")
        return msgspec.json.decode(compact, type=Record)
    except msgspec.ValidationError as error:
        raise NotARecord(f"it lacks a record's fields ({error})") from None
    except (ValueError, RecursionError) as error:
        raise NotARecord(f"it is not JSON ({error})") from None
