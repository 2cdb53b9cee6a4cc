"""The base classes of our marshmallow schemas."""

from itertools import islice
from typing import Any

from marshmallow import EXCLUDE, Schema, ValidationError, post_dump, pre_load

from thirty_one.api.extensions.fields import quoted, unknown_message

MOST_ERRORS = 20


def describe(description: str, **more: Any) -> dict[str, Any]:
    """A field's `metadata`, for the OpenAPI document.

    Give none to a `Nested` field: a description beside a `$ref` needs an `allOf`, which generators get wrong.
    """
    return {"description": description, **more}


class RequestSchema(Schema):
    """For a body or a query. `null` counts as absent, and an unknown field is refused."""

    @pre_load
    def check_field_names(self, data: Any, **_: Any) -> dict[str, Any]:
        if not isinstance(data, dict):
            raise ValidationError("This must be a JSON object.")
        if not data.keys() <= self.fields.keys():
            unknown = islice((name for name in data if name not in self.fields), MOST_ERRORS)
            raise ValidationError(
                {quoted(name): [unknown_message("name", name, self.fields)] for name in unknown}
            )
        return {name: value for name, value in data.items() if value is not None}


class ResponseSchema(Schema):
    """For an answer. A value of None is left out, since the API never sends `null`."""

    class Meta:
        unknown = EXCLUDE  # leaves `additionalProperties` unset, so that old clients accept new fields

    @post_dump
    def drop_none(self, data: dict[str, Any], **_: Any) -> dict[str, Any]:
        return {name: value for name, value in data.items() if value is not None}
