"""The bodies of webhooks. These schemas only document them."""

from marshmallow import fields

from thirty_one.api.extensions.fields import Time
from thirty_one.api.extensions.schemas import ResponseSchema, describe
from thirty_one.api.notifications.schemas import GameNotificationSchema
from thirty_one.api.schemas.view import DEALINGS, PLAYERS, VOIDED, StandingSchema


class _WebhookSchema(ResponseSchema):
    type = fields.String(required=True, metadata=describe("What kind of webhook it is. Skip an unknown one."))
    timestamp = Time(required=True, metadata=describe("When it happened."))


class _RecipientSchema(ResponseSchema):
    subject = fields.String(metadata=describe("The `sub` of the account's oldest identity. Not for a guest."))
    provider = fields.String(metadata=describe("The name of that identity's provider."))
    locale = fields.String(metadata=describe("The account's, if it has set one."))


class NotificationDataSchema(_RecipientSchema, GameNotificationSchema):
    """A notification, and whose it is."""

    account_id = fields.String(required=True, metadata=describe("Whom to tell."))
    from_name = fields.String(metadata=describe("The name of `from_account_id`, as it is when this is sent."))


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
    dealing = fields.String(metadata=describe(DEALINGS))
    end_reason = fields.String(required=True, metadata=describe("As in its view."))
    voided = fields.Boolean(metadata=describe(VOIDED))
    standings = fields.List(
        fields.Nested(StandingSchema), metadata=describe("If it is `finished`: best first.")
    )
    seats = fields.List(fields.Nested(ResultSeatSchema), required=True, metadata=describe("In order."))


class GameResultWebhookSchema(_WebhookSchema):
    """Its `type` is `game_result`. There is one for every game that ends."""

    data = fields.Nested(GameResultDataSchema, required=True)


class ReportFiledDataSchema(ResponseSchema):
    """A new report. `adminListReports` has its evidence."""

    report_id = fields.String(required=True, metadata=describe("Its `id`."))
    reason = fields.String(required=True, metadata=describe("As it was filed."))
    account_id = fields.String(metadata=describe("Whom it is about, if they have an account."))
    game_id = fields.String(metadata=describe("If it is about a seat."))
    seat = fields.Integer(metadata=describe("With `game_id`."))


class ReportFiledWebhookSchema(_WebhookSchema):
    """Its `type` is `report_filed`."""

    data = fields.Nested(ReportFiledDataSchema, required=True)


class AccountCreatedDataSchema(_RecipientSchema):
    """A new account."""

    account_id = fields.String(required=True, metadata=describe("Its `id`."))


class AccountCreatedWebhookSchema(_WebhookSchema):
    """Its `type` is `account_created`."""

    data = fields.Nested(AccountCreatedDataSchema, required=True)


class AccountErasedDataSchema(ResponseSchema):
    """An account that no longer exists."""

    account_id = fields.String(required=True, metadata=describe("Erase what you keep under it."))


class AccountErasedWebhookSchema(_WebhookSchema):
    """Its `type` is `account_erased`."""

    data = fields.Nested(AccountErasedDataSchema, required=True)
