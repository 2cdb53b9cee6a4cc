"""The bodies of webhooks. These schemas only document them."""

from marshmallow import fields

from thirty_one.api.extensions.fields import Time
from thirty_one.api.extensions.schemas import ResponseSchema, describe
from thirty_one.api.notifications.schemas import GameNotificationSchema
from thirty_one.api.schemas.view import PLAYERS, VOIDED, StandingSchema


class _WebhookSchema(ResponseSchema):
    type = fields.String(required=True, metadata=describe("What kind of webhook it is. Skip an unknown one."))
    timestamp = Time(required=True, metadata=describe("When it happened."))


class NotificationDataSchema(GameNotificationSchema):
    """A notification, and whose it is."""

    account_id = fields.String(required=True, metadata=describe("Whom to tell."))
    subject = fields.String(
        metadata=describe("That account's `sub` at the sign-in provider. Not for a guest.")
    )


class NotificationWebhookSchema(_WebhookSchema):
    """Its `type` is the notification's `kind`."""

    data = fields.Nested(NotificationDataSchema, required=True)


class ResultSeatSchema(ResponseSchema):
    """Who had a seat at the end."""

    seat = fields.Integer(required=True, metadata=describe("From 0."))
    player = fields.String(required=True, metadata=describe(PLAYERS))
    account_id = fields.String(metadata=describe("Of its person, also if a bot has replaced them."))


class GameResultDataSchema(ResponseSchema):
    """How a game ended."""

    game_id = fields.String(required=True, metadata=describe("Its id."))
    variant = fields.String(required=True, metadata=describe("As in its view."))
    end_reason = fields.String(required=True, metadata=describe("As in its view."))
    voided = fields.Boolean(metadata=describe(VOIDED))
    standings = fields.List(
        fields.Nested(StandingSchema), metadata=describe("If it is `finished`: best first.")
    )
    seats = fields.List(fields.Nested(ResultSeatSchema), required=True, metadata=describe("In order."))


class GameResultWebhookSchema(_WebhookSchema):
    """Its `type` is `game_result`. There is one for every game that ends."""

    data = fields.Nested(GameResultDataSchema, required=True)


class AccountErasedDataSchema(ResponseSchema):
    """An account that no longer exists."""

    account_id = fields.String(required=True, metadata=describe("Erase what you keep under it."))


class AccountErasedWebhookSchema(_WebhookSchema):
    """Its `type` is `account_erased`."""

    data = fields.Nested(AccountErasedDataSchema, required=True)
