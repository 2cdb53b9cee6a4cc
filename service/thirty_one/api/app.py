"""Wiring the Flask app."""

import inspect
import json
from importlib.metadata import version
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from flask import Flask
from flask_smorest import Api

from thirty_one.api.envelope import Envelope
from thirty_one.api.guards import Guards
from thirty_one.api.pages import add_files
from thirty_one.api.problems import answer_error
from thirty_one.api.routes.coaching import coaching
from thirty_one.api.routes.games import games
from thirty_one.api.routes.play import play
from thirty_one.api.routes.rules import rules
from thirty_one.api.routes.seats import seats
from thirty_one.api.routes.service import service
from thirty_one.settings import Settings
from thirty_one.tables.house import House

_INTRODUCTION = """\
Play the card game Thirty-One. Create a game, keep its `token`, and post any item of `legal_moves`. \
When that list is empty, wait on the game's events.

Cards are rank then suit: `AS`, `10H`, `7D`, `QC`. A value that is absent is left out, never `null`. \
Answers may gain fields and words, so ignore those that you do not know.

A 4xx changes nothing. After a 5xx or a cut connection, resend the request unchanged if it has a \
`version` or an `Idempotency-Key`."""


class _Converter(OpenAPIConverter):
    def schema2jsonschema(self, schema: Any) -> dict[str, Any]:
        """Adds the class's docstring, which generated clients show."""
        described: dict[str, Any] = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        text = (schema if inspect.isclass(schema) else type(schema)).__doc__
        return {**described, "description": text} if text else described


class _Plugin(MarshmallowPlugin):
    Converter = _Converter


class _Api(Api):  # type: ignore[misc]
    DEFAULT_ERROR_RESPONSE_NAME = None  # each operation lists its own errors


def create_app(house: House, settings: Settings) -> Flask:
    app = described_app()
    app.extensions["thirty_one"] = (house, Guards(settings))
    app.wsgi_app = Envelope(app.wsgi_app, settings.cors_origins)  # type: ignore[method-assign]
    return app


def described_app() -> Flask:
    """The routes and their spec, which needs no database."""
    app = Flask(__name__, static_folder=None)
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    api = _Api(
        app,
        spec_kwargs={
            "title": "Thirty-One",
            "version": version("thirty-one"),
            "openapi_version": "3.0.3",
            "info": {"description": _INTRODUCTION},
            "servers": [{"url": "/"}],
            "marshmallow_plugin": _Plugin(),
        },
    )
    api.spec.components.security_scheme(
        "seatToken", {"type": "http", "scheme": "bearer", "description": "The `token` that came with a seat."}
    )
    for resource in (games, seats, play, coaching, rules, service):
        api.register_blueprint(resource.blueprint)
    add_files(app)
    app.error_handler_spec.clear()  # flask-smorest's errors are not problem documents
    app.register_error_handler(Exception, answer_error)
    app.config["SPEC"] = json.dumps(_tidied(api.spec.to_dict()), indent=2, ensure_ascii=False) + "\n"
    return app


def _tidied(spec: dict[str, Any]) -> dict[str, Any]:
    """Drops what flask-smorest adds unasked: schemas that nothing uses, and second path parameters."""
    for unused in ("Error", "PaginationMetadata"):
        del spec["components"]["schemas"][unused]
    for path in spec["paths"].values():
        path.pop("parameters", None)
    return spec
