"""The one short cut past marshmallow: views and updates are encoded straight from the engine's structs.

Dumping an update through its schema would add about a fifth to the time of a move. tests/api/test_spec.py
checks, field by field, that those schemas describe what msgspec writes.
"""

from typing import Any

import msgspec
from flask import Response
from flask.json.provider import DefaultJSONProvider

from thirty_one.api.extensions.schemas import ResponseSchema


class StructSchema(ResponseSchema):
    """Only documents its answer. The handler returns a msgspec Struct, which passes through unchanged."""

    def dump(self, obj: Any, *, many: bool | None = None) -> Any:
        return obj


class MsgspecProvider(DefaultJSONProvider):
    """Flask's JSON provider. It encodes Structs as well as what other schemas have dumped."""

    def response(self, *args: Any, **kwargs: Any) -> Response:
        [body] = args
        return Response(msgspec.json.encode(body) + b"\n", content_type="application/json")
