"""The base classes of our marshmallow schemas."""

from itertools import islice
from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, post_dump, pre_load
from marshmallow.fields import Nested

from thirty_one.api.extensions.fields import Name, WordList, quoted, unknown_message
from thirty_one.api.extensions.messages import Message, refused
from thirty_one.errors import FieldReason

MOST_ERRORS = 20


def describe(description: str, **more: Any) -> dict[str, Any]:
    """A field's `metadata`, for the OpenAPI document.

    Give none to a `Nested` field: a description beside a `$ref` needs an `allOf`, which generators get wrong.
    """
    return {"description": description, **more}


class RequestSchema(Schema):
    """For a body or a query. Names may have any case, `null` is absent, and an unknown name is refused."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._by_letters = {_letters(name): name for name in self.fields}
        self.list_fields = {name for name, each in self.fields.items() if isinstance(each, WordList)}

    @pre_load
    def check_field_names(self, data: Any, **_: Any) -> dict[str, Any]:
        if not isinstance(data, dict):
            raise refused(FieldReason.WRONG_TYPE, "This must be a JSON object, in curly braces.")
        if not data.keys() <= self.fields.keys():
            data = self._with_exact_names(data)
        return {name: value for name, value in data.items() if not self._is_absent(name, value)}

    def _is_absent(self, name: str, value: object) -> bool:
        if isinstance(value, str):
            return not value.strip() and isinstance(self.fields[name], Name | WordList)
        return value is None or (value == [] and name in self.list_fields)

    def _with_exact_names(self, data: dict[str, Any]) -> dict[str, Any]:
        unknown = islice((name for name in data if _letters(name) not in self._by_letters), MOST_ERRORS)
        if errors := {
            quoted(name): [Message.of(FieldReason.UNKNOWN_FIELD, self._advice_on(name))] for name in unknown
        }:
            raise ValidationError(errors)
        exact: dict[str, Any] = {}
        for typed, value in data.items():
            name = self._by_letters[_letters(typed)]
            if value is not None and exact.setdefault(name, value) not in [value]:  # NaN != NaN
                raise refused(FieldReason.DUPLICATE, "It is given twice, with different values.", name)
        return exact

    def _advice_on(self, unknown: str) -> str:
        for outer, field in self.fields.items():
            inner = unknown.removeprefix(f"{outer}.")
            if isinstance(field, Nested) and inner in field.schema.fields:
                return f'This belongs inside `{outer}`, which needs JSON: {{"{outer}": {{"{inner}": …}}}}.'
        return unknown_message("name", unknown, self.fields)


def _letters(name: str) -> str:
    """The same for `turn_seconds`, `Turn-Seconds` and `turnSeconds`."""
    return name.strip().lower().replace("_", "").replace("-", "")


class ResponseSchema(Schema):
    """For an answer. A value of None is left out, since the API never sends `null`."""

    class Meta:
        unknown = EXCLUDE  # leaves `additionalProperties` unset, so that old clients accept new fields

    @post_dump
    def drop_none(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        return {name: value for name, value in data.items() if value is not None}
