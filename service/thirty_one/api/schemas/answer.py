"""Short forms for describing answers."""

from typing import Any

from marshmallow import EXCLUDE, Schema, fields


class Answer(Schema):
    class Meta:
        unknown = EXCLUDE  # leaves additionalProperties unset, so old clients survive new fields


def text(description: str, always: bool = False) -> fields.String:
    return fields.String(required=always, metadata={"description": description})


def whole(description: str, always: bool = False) -> fields.Integer:
    return fields.Integer(required=always, metadata={"description": description})


def number(description: str, always: bool = False) -> fields.Float:
    return fields.Float(required=always, metadata={"description": description, "format": "double"})


def flag(description: str, always: bool = False) -> fields.Boolean:
    return fields.Boolean(required=always, metadata={"description": description})


def moment(description: str, always: bool = False) -> fields.DateTime:
    return fields.DateTime(required=always, metadata={"description": description})


def one(schema: type[Schema], always: bool = False) -> fields.Nested:
    """It has no description of its own: beside a `$ref` that takes an `allOf`, which generators mangle."""
    return fields.Nested(schema, required=always)


def many(item: type[Schema] | fields.Field[Any], description: str, always: bool = False) -> fields.List[Any]:
    inner = fields.Nested(item) if isinstance(item, type) else item
    return fields.List(inner, required=always, metadata={"description": description})


def cards(description: str, always: bool = False) -> fields.List[Any]:
    return many(fields.String(), description, always)
