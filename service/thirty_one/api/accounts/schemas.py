"""The schemas of accounts, their devices and their games."""

from marshmallow import fields

from thirty_one.api.extensions.fields import Choice, Cursor, LinkCode, Name, Time
from thirty_one.api.extensions.messages import required
from thirty_one.api.extensions.schemas import RequestSchema, ResponseSchema, describe
from thirty_one.api.schemas.account import AccountSchema
from thirty_one.api.schemas.paging import limit_field
from thirty_one.features.games.lists import ACTIVE, ENDED


class GuestOptionsSchema(RequestSchema):
    name = Name(metadata=describe("Any script, no control characters. By default, `Guest` and a number."))


class AccountWithTokenSchema(ResponseSchema):
    """A guest, and this device's token for it."""

    account = fields.Nested(AccountSchema, required=True)
    token = fields.String(
        required=True,
        metadata=describe("Send it as `Authorization: Bearer TOKEN`. It cannot be looked up later."),
    )


class AccountChangeSchema(RequestSchema):
    name = Name(
        required=True,
        metadata=describe("Any script, no control characters. Seats that are taken keep their names."),
        error_messages=required("Give the new name."),
    )


class LinkCodeSchema(ResponseSchema):
    """What lets one more device play as this guest."""

    code = fields.String(required=True, metadata=describe("10 letters and digits. It works once."))
    expires_at = Time(required=True, metadata=describe("10 minutes after it was made."))


class LinkRequestSchema(RequestSchema):
    code = LinkCode(
        required=True,
        metadata=describe("In any letter case, with or without spaces and hyphens."),
        error_messages=required("Give the code that the other device shows."),
    )


class MyGamesQuery(RequestSchema):
    status = Choice(
        (ACTIVE, ENDED),
        load_default=ACTIVE,
        metadata=describe("`active`: your turn first, then the newest. `ended`: the last to end first."),
    )
    limit = limit_field(50, "Games")
    cursor = Cursor()
