"""An account, as anyone may see it."""

from marshmallow import fields

from thirty_one.api.extensions.fields import Time, read_id
from thirty_one.api.extensions.schemas import ResponseSchema, describe
from thirty_one.features.accounts.account import no_such_account


class RatingSchema(ResponseSchema):
    """How well an account plays one variant."""

    variant = fields.String(required=True, metadata=describe("As in a game's view."))
    rating = fields.Integer(required=True, metadata=describe("It starts at 1500, and rises with wins."))
    games = fields.Integer(required=True, metadata=describe("Rated games finished."))
    wins = fields.Integer(required=True, metadata=describe("Those in which it took first place."))


class AccountSchema(ResponseSchema):
    """A person, across games and devices."""

    id = fields.String(required=True, metadata=describe("Whoever has it can invite this account."))
    name = fields.String(
        required=True,
        metadata=describe("The default for its seats. It is the player's own text: show it as text."),
    )
    created_at = Time(required=True, metadata=describe("When it was made."))
    ratings = fields.List(
        fields.Nested(RatingSchema),
        required=True,
        metadata=describe("For each variant that it has a rated game in."),
    )


def read_account_id(typed: str) -> str:
    """From a route's path."""
    if account_id := read_id(typed):
        return account_id
    raise no_such_account()
