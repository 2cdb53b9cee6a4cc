"""One request, as a route gets it."""

import re
from dataclasses import dataclass
from typing import Any
from uuid import UUID
from wsgiref.types import WSGIEnvironment

from thirty_one.api.guards import Guards
from thirty_one.game.refusal import invalid
from thirty_one.tables.house import House
from thirty_one.tables.visit import Caller, no_such_game

KEY_PATTERN = r"[ -~]{16,200}"
_CANONICAL_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@dataclass(slots=True)
class Call:
    house: House
    guards: Guards
    environ: WSGIEnvironment
    path: dict[str, str]
    body: Any = None
    query: Any = None

    @property
    def caller(self) -> Caller:
        game_id = self.path["id"]
        if not _CANONICAL_ID.fullmatch(game_id):
            try:
                game_id = str(UUID(game_id.strip()))
            except ValueError:
                raise no_such_game() from None
        self.environ["thirty_one.facts"]["game_id"] = game_id
        header = self.environ.get("HTTP_AUTHORIZATION")
        if header is None:
            return Caller(game_id, None)
        scheme, _, token = header.partition(" ")
        return Caller(game_id, token.strip().strip('"') if scheme.lower() == "bearer" else "")

    @property
    def idempotency_key(self) -> str | None:
        header: str | None = self.environ.get("HTTP_IDEMPOTENCY_KEY")
        if header is None:
            return None
        key = header.strip().removeprefix('"').removesuffix('"')
        if not re.fullmatch(KEY_PATTERN, key):
            raise invalid("Idempotency-Key", "Use a random UUID: 16 to 200 characters of ASCII.")
        return key
