"""The schemas of blocks."""

from marshmallow import fields

from thirty_one.api.extensions.fields import Cursor
from thirty_one.api.extensions.schemas import RequestSchema, ResponseSchema, describe
from thirty_one.api.schemas.paging import limit_field, next_field


class BlocksQuery(RequestSchema):
    limit = limit_field(100, "Blocks")
    cursor = Cursor()


class BlockedAccountSchema(ResponseSchema):
    """Someone whom you have blocked."""

    account_id = fields.String(required=True, metadata=describe("Their account's `id`."))
    name = fields.String(required=True, metadata=describe("As it is now."))


class BlockPageSchema(ResponseSchema):
    """A page of your blocks."""

    blocks = fields.List(
        fields.Nested(BlockedAccountSchema), required=True, metadata=describe("Newest first.")
    )
    next = next_field()
