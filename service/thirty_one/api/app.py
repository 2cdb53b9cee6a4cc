"""The Flask application factory. A new resource adds one line to `RESOURCES`."""

import json
from collections.abc import Callable
from importlib import import_module
from importlib.metadata import version
from typing import Any
from wsgiref.types import WSGIApplication

from flask import Flask

from thirty_one.api import examples
from thirty_one.api.extensions.auth import SECURITY_SCHEMES
from thirty_one.api.extensions.context import RUNTIME_KEY
from thirty_one.api.extensions.cors import init_cors
from thirty_one.api.extensions.fast_json import MsgspecProvider
from thirty_one.api.extensions.middleware import RequestMiddleware
from thirty_one.api.extensions.openapi import OperationsPlugin, SchemasPlugin
from thirty_one.api.extensions.path_prefix import FixedPrefix, ForwardedPrefix
from thirty_one.api.extensions.problems import handle_error
from thirty_one.api.extensions.smorest import Api
from thirty_one.api.links import add_links
from thirty_one.api.service.pages import PACKAGE, add_static_routes
from thirty_one.api.webhooks.document import document_webhooks
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.settings import Settings

# Folders of api/, each with a `blp` in its routes.py, in the order of the OpenAPI document.
RESOURCES = (
    "games",
    "seats",
    "play",
    "text",
    "coaching",
    "rules",
    "accounts",
    "notifications",
    "matches",
    "admin",
    "service",
)

_INTRODUCTION = """\
Play the card game Thirty-One. Create a game, keep its `token`, and post any item of `legal_moves`. \
When that list is empty, wait on the game's events.

Cards are rank then suit: `AS`, `10H`, `7D`, `QC`. A value that is absent is left out, never `null`. \
Answers may gain fields and words, so ignore those that you do not know.

A 4xx changes nothing. After a 5xx or a cut connection, resend the request unchanged if it has a \
`version` or an `Idempotency-Key`."""

_PATH_PARAMETERS = {
    "id": {"description": "The game's `id`.", "example": examples.GAME_ID},
    "rematch_id": {"description": "The `rematch.id` in the game's view.", "example": examples.REMATCH_ID},
    "account_id": {"description": "The account's `id`.", "example": examples.ACCOUNT_ID},
    "invite": {
        "description": "The invite, in any letter case, with or without spaces and hyphens.",
        "example": examples.INVITE,
    },
}


class _Flask(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No handler is async, and Flask would check that again for every decorator of every request."""
        return func


def create_app(runtime: Runtime, tracing: bool) -> Flask:
    app = create_routes()
    app.extensions[RUNTIME_KEY] = runtime
    init_cors(app, runtime.settings.cors_origins)
    app.wsgi_app = _with_middleware(app.wsgi_app, runtime.settings, tracing)  # type: ignore[method-assign,assignment]
    return app


def _with_middleware(app: WSGIApplication, settings: Settings, tracing: bool) -> WSGIApplication:
    """A request passes through these from last to first. One that has nothing to do is left out."""
    app = RequestMiddleware(app)
    if tracing:
        from thirty_one.api.extensions.request_spans import TracingMiddleware

        app = TracingMiddleware(app)
    if settings.script_name:
        app = FixedPrefix(app, settings.script_name)
    elif settings.trusted_proxies:
        app = ForwardedPrefix(app, settings.trusted_proxies)
    return app


def create_routes() -> Flask:
    """An app with the routes and their OpenAPI document. It cannot serve, but it needs no database."""
    app = _Flask(__name__, static_folder=None, template_folder=PACKAGE)
    app.json = MsgspecProvider(app)
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    api = Api(
        app,
        spec_kwargs={
            "title": "Thirty-One",
            "version": version("thirty-one"),
            "openapi_version": "3.0.3",
            "info": {"description": _INTRODUCTION},
            "servers": [{"url": "/"}],
            "marshmallow_plugin": SchemasPlugin(),
            "extra_plugins": [OperationsPlugin(_PATH_PARAMETERS)],
        },
    )
    for name, text in SECURITY_SCHEMES.items():
        api.spec.components.security_scheme(name, {"type": "http", "scheme": "bearer", "description": text})
    for resource in RESOURCES:
        api.register_blueprint(import_module(f"thirty_one.api.{resource}.routes").blp)
    document_webhooks(api.spec)
    add_static_routes(app)
    app.register_error_handler(Exception, handle_error)

    spec = api.spec.to_dict()
    add_links(spec)
    spec["tags"] = [tag for tag in spec["tags"] if tag["description"]]  # `text` uses another blueprint's tag
    # flask-smorest always adds this schema, which would become an unused class in every generated client.
    del spec["components"]["schemas"]["PaginationMetadata"]
    app.config["OPENAPI_JSON"] = json.dumps(spec, indent=2, ensure_ascii=False) + "\n"
    return app
