"""The schemas of notifications."""

from marshmallow import fields

from thirty_one.api.extensions.fields import Time
from thirty_one.api.extensions.schemas import RequestSchema, ResponseSchema, describe
from thirty_one.api.schemas.paging import limit_field, wait_field


class NotificationsQuery(RequestSchema):
    after = fields.String(
        metadata=describe("The `next` of the answer before. Without it, from the oldest of the last 7 days.")
    )
    limit = limit_field(100, "Notifications")
    wait = wait_field("there is none yet")


# Not `Notification`: in Swift, a generated class of that name would clash with the standard library's.
class GameNotificationSchema(ResponseSchema):
    """Something that happened in one of your games."""

    id = fields.String(
        required=True, metadata=describe("Its own. A webhook of it has the same one in `data`.")
    )
    kind = fields.String(
        required=True,
        metadata=describe(
            "`invited`, `game_started`, `your_turn`, `game_ended` or `rematch_offered`. Skip any other."
        ),
    )
    at = Time(required=True, metadata=describe("When it happened."))
    game_id = fields.String(required=True, metadata=describe("For `rematch_offered`, the new game."))
    deadline = Time(metadata=describe("`your_turn`: when the clock ends the turn, if there is one."))
    invite = fields.String(metadata=describe("`invited`: join with it."))
    from_account_id = fields.String(
        metadata=describe("`invited`, `rematch_offered`: who did, unless they have no account.")
    )
    from_game_id = fields.String(
        metadata=describe("`rematch_offered`: the finished game. Answer on that one.")
    )


class NotificationPageSchema(ResponseSchema):
    """Notifications, and where to go on from."""

    notifications = fields.List(
        fields.Nested(GameNotificationSchema),
        required=True,
        metadata=describe("Oldest first. Empty if the wait ran out."),
    )
    next = fields.String(
        required=True, metadata=describe("The `after` for the next call. Keep it even from an empty page.")
    )
