"""The parameters of looking at a game in a terminal."""

from typing import Any

from marshmallow import validates_schema

from thirty_one.api.extensions.fields import LAST_VERSION, Integer
from thirty_one.api.extensions.messages import refused
from thirty_one.api.extensions.schemas import describe
from thirty_one.api.games.schemas import ViewQuery
from thirty_one.errors import FieldReason
from thirty_one.infra.waiters import LONGEST_WAIT


class TextQuery(ViewQuery):
    wait = Integer(
        0,
        LAST_VERSION,
        metadata=describe(
            "Seconds to wait for your turn or the game's end; as a spectator, for the next event. "
            f"More than {LONGEST_WAIT} is cut to that."
        ),
    )

    @validates_schema
    def check_wait(self, data: dict[str, Any], **_: Any) -> None:
        if data.get("wait") and "at" in data:
            raise refused(FieldReason.NOT_ALLOWED, "The past does not change. Leave out wait or at.", "wait")
