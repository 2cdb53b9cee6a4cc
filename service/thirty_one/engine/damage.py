"""Recognising a record that was damaged by the way it was saved, so that this is not taken for cheating."""

import re
from contextlib import suppress
from functools import partial
from unicodedata import normalize

import msgspec

from thirty_one.engine.record import Inconsistent, NotARecord, Record
from thirty_one.engine.verify import verify

_SAVE_AGAIN = "Download it again, straight to a file: curl -o record.json …/record"
# What Windows, its consoles and the classic Mac take bytes for when nobody tells them.
_ENCODINGS = ("cp1252", "latin-1", "cp437", "cp850", "cp852", "cp866", "cp1250", "cp1251", "mac-roman")


class _FirstEvent(msgspec.Struct):
    rules: msgspec.Raw = msgspec.Raw()


def damage_to(record: Record, fault: Inconsistent, commitment: str | None) -> str | None:
    """What went wrong in saving a record that fails at `fault`, if that shows."""
    if _is_flattened(record):
        return (
            "The record was flattened: PowerShell's ConvertTo-Json turns all below -Depth 2 into text. "
            f"This says nothing about the game. {_SAVE_AGAIN}"
        )
    if cause := _garbled_by(record, commitment):
        return f"The record's text is garbled: {cause}. With that undone, it is consistent. {_SAVE_AGAIN}"
    if _has_lost_letters(record, fault):
        return (
            f"{fault} Its entropy or seed has question marks, so its text may have been garbled by saving it "
            f"in an encoding that lacks some letters. {_SAVE_AGAIN}"
        )
    return None


def _is_flattened(record: Record) -> bool:
    with suppress(IndexError, msgspec.DecodeError, RecursionError):
        first = bytes(record.events[0])
        flat = first if first.startswith(b'"') else bytes(msgspec.json.decode(first, type=_FirstEvent).rules)
        return flat.startswith((b'"@{', b'"System.'))
    return False


def _has_lost_letters(record: Record, fault: Inconsistent) -> bool:
    """Only entropy and a seed's text decide cards, and a change to them shows by the first deal."""
    before = b"".join(record.events[: max(fault.version - 1, 1)]).decode()
    hashed = re.findall(r'"(?:entropy|seed)"\s*:\s*"((?:[^"\\]|\\.)*+)"', before)
    return '"dealt"' not in before and any(re.search(r"(?i)[?\ufffd]|\\ufffd", text) for text in hashed)


def _garbled_by(record: Record, commitment: str | None) -> str | None:
    try:
        # Decoding and encoding again turns \u escapes into the characters themselves.
        texts = [msgspec.json.encode(msgspec.json.decode(event)).decode() for event in record.events]
    except (msgspec.DecodeError, RecursionError):
        return None
    repairs = {
        f"its UTF-8 was read as {each} before it was saved": partial(_ungarbled, each) for each in _ENCODINGS
    }
    repairs["its accents were split from their letters"] = partial(normalize, "NFC")
    for cause, repair in () if all(map(str.isascii, texts)) else repairs.items():
        with suppress(UnicodeError, Inconsistent, NotARecord):
            events = [msgspec.Raw(repair(text).encode()) for text in texts]
            verify(msgspec.structs.replace(record, events=events), commitment)
            return cause
    return None


def _ungarbled(encoding: str, text: str) -> str:
    """Windows reads a byte that its code page lacks as the control character of the same number."""
    if text.isascii():
        return text
    return b"".join(
        each.encode("latin-1" if "\x80" <= each <= "\x9f" else encoding) for each in text
    ).decode()
