"""The schemas of the admin routes."""

from typing import Any

from marshmallow import fields, post_load

from thirty_one.api.extensions.fields import AccountId, Boolean, Choice, Cursor, Name, Text, Time
from thirty_one.api.extensions.schemas import RequestSchema, ResponseSchema, describe
from thirty_one.api.schemas.account import AccountSchema
from thirty_one.api.schemas.paging import limit_field, next_field
from thirty_one.features.games.lists import STATUS_FILTERS, GameSearch


class GameSearchQuery(RequestSchema):
    account_id = AccountId(metadata=describe("Only games in which this account has, or had, a seat."))
    status = Choice(
        STATUS_FILTERS, metadata=describe("A view's `status`; or `active` or `ended`, for two of them.")
    )
    ended_after = Time(
        metadata=describe("Only games that ended after this, in the order in which they ended.")
    )
    limit = limit_field(20, "Games")
    cursor = Cursor()

    @post_load
    def make_search(self, data: dict[str, Any], **_: Any) -> GameSearch:
        return GameSearch(**data)


class AccountSearchQuery(RequestSchema):
    subject = Text(255, metadata=describe("The provider's `sub`, exactly."))
    name = Name(metadata=describe("How the name begins. Letter case and accents do not matter."))
    limit = limit_field(20, "Accounts")
    cursor = Cursor()


class AdminAccountSchema(AccountSchema):
    """An account, as the operator sees it."""

    banned = fields.Boolean(required=True, metadata=describe("Whether its tokens are refused."))
    subject = fields.String(metadata=describe("Its `sub` at the sign-in provider. Not for a guest."))


class AccountPageSchema(ResponseSchema):
    """A page of accounts."""

    accounts = fields.List(
        fields.Nested(AdminAccountSchema), required=True, metadata=describe("Newest first.")
    )
    next = next_field()


class AdminAccountChangeSchema(RequestSchema):
    """What is left out stays as it is."""

    name = Name(metadata=describe("Seats that are taken keep their names."))
    banned = Boolean(metadata=describe("A ban takes the account out of its running games."))
