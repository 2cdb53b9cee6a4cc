"""marshmallow fields that read input as people type it, and never guess."""

import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches
from enum import Enum
from typing import Any

from marshmallow import ValidationError, fields, validate

from thirty_one.engine.cards import read_card
from thirty_one.features.games.tokens import INVITE_ALPHABET, INVITE_LENGTH
from thirty_one.printable import printable

LAST_VERSION = 2**31 - 1

# Line and paragraph separators, and the marks that reorder the text around a name.
_UNSEEN_CONTROLS = re.compile("[\u2028-\u202e\u2066-\u2069]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"  # Hangul fillers and the empty Braille cell
_LOOK_ALIKES = str.maketrans("ILO", "110", "-\u2010\u2011\u2012\u2013\u2014")


def quoted(text: str) -> str:
    """A caller's text, made safe and short for a message."""
    return printable(text[:40]) + ("…" if len(text) > 40 else "")


class Choice(fields.String):
    def __init__(self, words: Collection[str], as_enum: bool = True, **options: Any) -> None:
        """One of `words`, in any letter case. Turn `as_enum` off for answers, which may gain words."""
        super().__init__(**options)
        self._words = words
        self._members = {str(word): word for word in words if isinstance(word, Enum)}
        if as_enum:
            self.metadata = {**self.metadata, "enum": [str(word) for word in words]}

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> str:
        word = "_".join(_text(value).lower().replace("-", " ").split())
        if word not in self._words:
            raise ValidationError(unknown_message(f"word '{quoted(value)}'", word, self._words))
        return self._members.get(word, word)


class Card(fields.String):
    def _deserialize(self, value: Any, *args: Any, **options: Any) -> str:
        if card := read_card(_text(value)):
            return card
        raise ValidationError(f"'{quoted(value)}' is not a card. Write rank then suit, as in AS, 10H or 7D.")


class Text(fields.String):
    """Kept exactly as it is sent."""

    def __init__(self, most: int, least: int = 0, **options: Any) -> None:
        error = f"This may have {least} to {most} characters."
        super().__init__(validate=validate.Length(least or None, most, error=error), **options)

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> str:
        if re.search("[\0\ud800-\udfff]", _text(value)):
            raise ValidationError("This may not contain a NUL or half of a surrogate pair.")
        return str(value)


class Name(Text):
    def __init__(self, **options: Any) -> None:
        super().__init__(40, 1, **options)

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> str:
        name = super()._deserialize(value).strip()
        if len(name) <= 400:  # normalising takes quadratic time, and would not bring a longer one down to 40
            name = unicodedata.normalize("NFC", name)
        kinds = {unicodedata.category(each) for each in name if each not in _BLANK_LETTERS}
        if "Cc" in kinds or _UNSEEN_CONTROLS.search(name):
            raise ValidationError("A name may not contain control characters.")
        if kinds <= {"Cf", "Zs", "Mn"}:
            raise ValidationError("A name needs at least one visible character.")
        return name


class Invite(fields.String):
    def _deserialize(self, value: Any, *args: Any, **options: Any) -> str:
        if invite := read_invite(_text(value)):
            return invite
        raise ValidationError(f"An invite is {INVITE_LENGTH} letters and digits. Check it with the host.")


class Integer(fields.Integer):
    def __init__(self, least: int, most: int, **options: Any) -> None:
        self._wanted = f"This must be a whole number from {least} to {most}."
        super().__init__(validate=validate.Range(least, most, error=self._wanted), **options)

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> int:
        number = _number(value)
        if number is None or number % 1:
            raise ValidationError(self._wanted)
        return int(number)


class Number(fields.Float):
    """A whole number stays whole, so that a score is 31 and not 31.0."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.metadata = {**self.metadata, "format": "double"}

    def _serialize(self, value: Any, *args: Any, **options: Any) -> Any:
        return value

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> float:
        if (number := _number(value)) is None:
            raise ValidationError("This must be a number, such as 30 or 30.5.")
        return number


class Boolean(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **options: Any) -> bool:
        word = str(value).strip().lower()
        if not isinstance(value, bool | str) or word not in ("true", "false"):
            raise ValidationError("This must be true or false.")
        return word == "true"


class List(fields.List[Any]):
    def __init__(self, item: fields.Field[Any], most: int, least: int = 0, **options: Any) -> None:
        self._length = validate.Length(least or None, most, error=f"This may have {least} to {most} items.")
        super().__init__(item, validate=self._length, **options)

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError("This must be a list, in square brackets.")
        return super()._deserialize(self._length(value), *args, **options)  # before any item is read


class Cursor(fields.String):
    def __init__(self) -> None:
        super().__init__(metadata={"description": "The `next` of the page before."})


def read_invite(typed: str) -> str | None:
    invite = "".join(typed.split()).upper().translate(_LOOK_ALIKES)
    return invite if len(invite) == INVITE_LENGTH and set(invite) <= set(INVITE_ALPHABET) else None


def _text(value: Any) -> str:
    if not isinstance(value, str):
        raise ValidationError("This must be text, in double quotes.")
    return value


def _number(value: Any) -> int | float | None:
    if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,18}(\.[0-9]{1,9})?", value.strip()):
        return float(value) if "." in value else int(value)
    return value if type(value) in (int, float) and abs(value) < 1e18 else None


def unknown_message(what: str, typed: str, known: Collection[str]) -> str:
    if not known:
        return f"Unknown {what}. This route takes none here."
    nearest = get_close_matches(typed[:40].lower(), known, n=1, cutoff=0.5)
    return f"Unknown {what}. " + (f"Did you mean {nearest[0]}?" if nearest else f"Known: {', '.join(known)}.")
