"""The schemas of the lobby, of joining and of starting."""

from typing import Any

from marshmallow import fields, post_load

from thirty_one.api.extensions.fast_json import StructSchema
from thirty_one.api.extensions.fields import LAST_VERSION, Choice, Cursor, Integer, Invite
from thirty_one.api.extensions.messages import required
from thirty_one.api.extensions.schemas import RequestSchema, describe
from thirty_one.api.schemas.paging import limit_field, next_field
from thirty_one.api.schemas.public_text import name_field
from thirty_one.api.schemas.seat import LAST_SEAT, entropy_field
from thirty_one.api.schemas.variant import VariantName
from thirty_one.api.schemas.view import GameSchema
from thirty_one.bots.levels import LEVELS
from thirty_one.features.games.seats import NewSeat


class LobbyQuery(RequestSchema):
    variant = VariantName("Only games of this variant.")
    limit = limit_field(20, "Games")
    cursor = Cursor()


class LobbySchema(StructSchema):
    """A page of the games that wait for players."""

    games = fields.List(fields.Nested(GameSchema), required=True, metadata=describe("Newest first."))
    next = next_field()


class NewSeatSchema(RequestSchema):
    invite = Invite(
        required=True,
        metadata=describe("In any letter case, with or without spaces and hyphens; or the whole link."),
        error_messages=required("Give the invite that the host shared."),
    )
    name = name_field()
    entropy = entropy_field()

    @post_load
    def make_seat(self, data: dict[str, Any], **_: Any) -> NewSeat:
        return NewSeat(**data)


class StartOptionsSchema(RequestSchema):
    bot = Choice(LEVELS, metadata=describe("Who takes the open seats. Without it they close."))


class KickSchema(RequestSchema):
    """Whom to remove."""

    seat = Integer(
        0,
        LAST_SEAT,
        required=True,
        metadata=describe("Another person's."),
        error_messages=required("Say which seat."),
    )
    version = Integer(
        0,
        LAST_VERSION,
        metadata=describe("Apply it only at this version of the game, which makes it safe to resend."),
    )
