"""marshmallow fields that read input as people type it, and never guess."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from itertools import islice
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from thirty_one.game.cards import read_card
from thirty_one.game.refusal import Refusal
from thirty_one.printable import printable
from thirty_one.tables.tokens import INVITE_ALPHABET, INVITE_LENGTH

LAST_VERSION = 2**31 - 1
_MOST_ERRORS = 20

# Line and paragraph separators, and the marks that reorder the text around a name.
_UNSEEN_CONTROLS = re.compile("[\u2028-\u202e\u2066-\u2069]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"  # Hangul fillers and the empty Braille cell
_LOOK_ALIKES = str.maketrans("ILO", "110", "-\u2010\u2011\u2012\u2013\u2014")


def shown(text: str) -> str:
    """A caller's text, made safe and short for a message."""
    return printable(text[:40]) + ("…" if len(text) > 40 else "")


def about(description: str, **more: Any) -> dict[str, Any]:
    return {"description": description, **more}


class Request(Schema):
    """`null` is absent, and an unknown field is refused with the nearest known one."""

    def read(self, data: Mapping[str, Any]) -> Any:
        try:
            return self.load(data)
        except ValidationError as error:
            faults = list(islice(_flattened("", error.messages), _MOST_ERRORS))
        detail = " ".join(f"{fault['field']}: {fault['detail']}" for fault in faults[:3])
        raise Refusal("invalid_request", detail, errors=faults)

    def load(self, data: Any, **options: Any) -> Any:
        if not isinstance(data, dict):
            raise ValidationError({"_schema": ["This must be a JSON object."]})
        if not data.keys() <= self.fields.keys():
            unknown = islice((name for name in data if name not in self.fields), _MOST_ERRORS)
            raise ValidationError({shown(name): [_unknown("name", name, self.fields)] for name in unknown})
        return super().load({name: value for name, value in data.items() if value is not None}, **options)


class Word(fields.String):
    def __init__(self, words: Collection[str], closed: bool = True, **options: Any) -> None:
        """The spec lists the words of a `closed` field as an enum, which an answer must never have."""
        super().__init__(**options)
        self._words = words
        if closed:
            self.metadata = {**self.metadata, "enum": list(words)}

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> str:
        word = "_".join(_text(value).lower().replace("-", " ").split())
        if word not in self._words:
            raise ValidationError(_unknown(f"word '{shown(value)}'", word, self._words))
        return word


class CardField(fields.String):
    def _deserialize(self, value: Any, *args: Any, **options: Any) -> str:
        if card := read_card(_text(value)):
            return card
        raise ValidationError(f"'{shown(value)}' is not a card. Write rank then suit, as in AS, 10H or 7D.")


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


class Whole(fields.Integer):
    def __init__(self, least: int, most: int, **options: Any) -> None:
        self._wanted = f"This must be a whole number from {least} to {most}."
        super().__init__(validate=validate.Range(least, most, error=self._wanted), **options)

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> int:
        number = _number(value)
        if number is None or number % 1:
            raise ValidationError(self._wanted)
        return int(number)


class Number(fields.Float):
    def _deserialize(self, value: Any, *args: Any, **options: Any) -> float:
        if (number := _number(value)) is None:
            raise ValidationError("This must be a number, such as 30 or 30.5.")
        return number


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **options: Any) -> bool:
        word = str(value).strip().lower()
        if not isinstance(value, bool | str) or word not in ("true", "false"):
            raise ValidationError("This must be true or false.")
        return word == "true"


class Several(fields.List[Any]):
    def __init__(self, item: fields.Field[Any], most: int, least: int = 0, **options: Any) -> None:
        self._length = validate.Length(least or None, most, error=f"This may have {least} to {most} items.")
        super().__init__(item, validate=self._length, **options)

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError("This must be a list, in square brackets.")
        return super()._deserialize(self._length(value), *args, **options)  # before any item is read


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


def _unknown(what: str, typed: str, known: Collection[str]) -> str:
    if not known:
        return f"Unknown {what}. This route takes none here."
    nearest = get_close_matches(typed[:40].lower(), known, n=1, cutoff=0.5)
    return f"Unknown {what}. " + (f"Did you mean {nearest[0]}?" if nearest else f"Known: {', '.join(known)}.")


def _flattened(path: str, messages: Any) -> Iterator[dict[str, str]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _flattened(path if name == "_schema" else f"{path}.{name}", inner)
    else:
        yield from ({"field": path[1:] or "body", "detail": message} for message in messages)
