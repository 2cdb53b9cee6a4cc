"""A list of games."""

from marshmallow import fields

from thirty_one.api.extensions.fast_json import StructSchema
from thirty_one.api.extensions.schemas import describe
from thirty_one.api.schemas.paging import next_field
from thirty_one.api.schemas.view import GameSchema


class GamePageSchema(StructSchema):
    """A page of games."""

    games = fields.List(
        fields.Nested(GameSchema), required=True, metadata=describe("Each as the caller sees it.")
    )
    next = next_field()
