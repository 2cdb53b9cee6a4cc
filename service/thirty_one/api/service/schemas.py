"""The schema of a probe's answer."""

from marshmallow import fields

from thirty_one.api.extensions.schemas import ResponseSchema, describe


class HealthSchema(ResponseSchema):
    """A probe's answer."""

    status = fields.String(required=True, metadata=describe("`ok`."))
