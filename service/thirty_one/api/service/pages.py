"""The static files: the browser table and Swagger UI, all from this server."""

from pathlib import Path

import flask_swagger_ui
from flask import Flask, Response, send_from_directory

from thirty_one.api.extensions import Anyone, requires

_PACKAGE = Path(__file__).parents[2]
_FOLDERS = {
    "static": _PACKAGE / "web",
    "docs": _PACKAGE / "api" / "service" / "swagger",
    "docs/ui": Path(flask_swagger_ui.__file__).parent / "dist",
}

_OWN_FILES_ONLY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'"
)
TABLE_POLICY = (
    f"{_OWN_FILES_ONLY}; frame-ancestors 'none'; style-src 'self'; img-src 'self'; manifest-src 'self'"
)
DOCS_POLICY = (
    f"{_OWN_FILES_ONLY}; frame-ancestors 'none'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
)


def page(name: str, policy: str, folder: Path = _PACKAGE) -> Response:
    response = send_from_directory(folder, name)
    response.headers["Content-Security-Policy"] = policy
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"
    return response


def add_static_routes(app: Flask) -> None:
    """These are plain Flask routes, so that they stay out of the OpenAPI document."""

    @requires(Anyone)
    def static_file(file: str, prefix: str) -> Response:
        return page(file, TABLE_POLICY, _FOLDERS[prefix])

    for prefix in _FOLDERS:
        app.add_url_rule(
            f"/{prefix}/<path:file>", f"files:{prefix}", static_file, defaults={"prefix": prefix}
        )
