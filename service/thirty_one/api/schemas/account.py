"""An account, as anyone may see it."""

from marshmallow import fields

from thirty_one.api.extensions.fields import Time, read_id
from thirty_one.api.extensions.schemas import ResponseSchema, describe
from thirty_one.features.accounts.account import no_such_account


class AccountSchema(ResponseSchema):
    """A person, across games and devices."""

    id = fields.String(required=True, metadata=describe("Whoever has it can invite this account."))
    name = fields.String(
        required=True,
        metadata=describe("The default for its seats. It is the player's own text: show it as text."),
    )
    created_at = Time(required=True, metadata=describe("When it was made."))


def read_account_id(typed: str) -> str:
    """From a route's path."""
    if account_id := read_id(typed):
        return account_id
    raise no_such_account()
