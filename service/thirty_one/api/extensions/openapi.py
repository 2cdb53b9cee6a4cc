"""Our additions to the OpenAPI document: problem responses, and details for client generators."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec
from apispec import BasePlugin
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from flask_smorest import Blueprint

from thirty_one.api.extensions.problems import CODES, PROBLEM_JSON, problem_document
from thirty_one.api.extensions.schemas import RequestSchema, ResponseSchema
from thirty_one.errors import Refusal

Handler = Callable[..., Any]

DATABASE_PROBLEMS = ("database_unavailable", "overloaded")  # of any route that uses the database

_TEXT = {"type": "string"}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
_CHALLENGE = {"WWW-Authenticate": {"description": "The kind of credential wanted.", "schema": _TEXT}}
_PROBLEM_HEADERS = {401: _CHALLENGE, 429: _RETRY_AFTER, 503: _RETRY_AFTER}
# Not a security scheme: generated clients would then demand a key that most servers do not need.
_API_KEY = {"in": "header", "name": "X-API-Key", "description": "Only if the server's operator gave you one."}


def problems(*codes: str, **fields: Any) -> Callable[[Handler], Handler]:
    """Documents the problems that a route's use case can raise, and any other `fields` of its operation.

    Those of bad input, of `@requires` and of `@rate_limited` are documented for you.
    """
    document = Blueprint.doc(**{"x-problems": {code: CODES[code].status for code in codes}}, **fields)

    def decorator(handler: Handler) -> Handler:
        vars(handler).update(_apidoc=document(handler)._apidoc)  # its wrapper would only slow each request
        return handler

    return decorator


class OperationsPlugin(BasePlugin):
    def __init__(self, path_parameters: Mapping[str, Mapping[str, str]]) -> None:
        self._in_paths = path_parameters  # the description and example of each, by name

    def path_helper(self, path: Any = None, operations: Any = None, parameters: Any = None, **_: Any) -> None:
        # Each operation lists its parameters as path, query, header. That order is the order of the
        # arguments in generated clients, so it must not depend on the order of a route's decorators.
        in_path = [{**each, **self._in_paths.get(each["name"], {}), "schema": _TEXT} for each in parameters]
        parameters.clear()
        for operation in operations.values():
            listed = in_path + sorted(operation.get("parameters", ()), key=lambda each: each["in"] != "query")
            if "bad_api_key" in operation.get("x-problems", ()):
                listed.append({**_API_KEY, "schema": _TEXT, "required": False})
            if listed:
                operation["parameters"] = listed

    def operation_helper(self, path: Any = None, operations: Any = None, **_: Any) -> None:
        for method, operation in operations.items():
            codes = {*operation.pop("x-problems", ()), "internal_error"}
            if path.startswith("/v1/"):
                codes |= {"invalid_request", "bad_request", "too_large"}
            if "upgrade_in_progress" in codes:  # it reads a game's events
                codes.add("damaged_game")
            if method in ("post", "put", "patch"):
                codes.add("malformed_json")
            responses = {int(status): each for status, each in operation["responses"].items()}
            for status in {CODES[code].status for code in codes}:
                responses[status] = _problem_response(status, codes)
            operation["responses"] = dict(sorted(responses.items()))
            for part in (*responses.values(), operation.get("requestBody", {})):
                for content in part.get("content", {}).values():
                    if "example" in content:  # examples may be the use cases' own objects
                        content["example"] = msgspec.json.decode(msgspec.json.encode(content["example"]))


def _problem_response(status: int, codes: set[str]) -> dict[str, Any]:
    alike = [Refusal(code, it.meaning) for code, it in CODES.items() if code in codes and it.status == status]
    return {
        "description": "\n\n".join(f"`{each.code}`: {each.detail}" for each in alike),
        "content": {PROBLEM_JSON: {"schema": "Problem", "example": problem_document(alike[0])}},
        **({"headers": _PROBLEM_HEADERS[status]} if status in _PROBLEM_HEADERS else {}),
    }


class _SchemaConverter(OpenAPIConverter):
    def schema2jsonschema(self, schema: Any) -> dict[str, Any]:
        """Makes a schema's docstring its description, and marks the options of a request as nullable.

        Without that mark, C# sends `false` for an unset boolean and drops a 0 that was set, and Java sends
        `[]` for an unset list. `x-nullable` has the same effect in OpenAPI Generator, and none on the Python
        and TypeScript clients. It is for answers, which never hold `null`, and for lists, whose item types
        the Python generator would rename.
        """
        described: dict[str, Any] = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        cls = schema if isinstance(schema, type) else type(schema)
        for name, field in described["properties"].items() if issubclass(cls, RequestSchema) else ():
            kind, is_option = field.get("type"), name not in described.get("required", ())
            if is_option and kind in ("boolean", "integer", "number", "array"):
                is_plain = kind != "array" and not issubclass(cls, ResponseSchema)
                field["nullable" if is_plain else "x-nullable"] = True
        return {**described, "description": cls.__doc__} if cls.__doc__ else described


class SchemasPlugin(MarshmallowPlugin):
    Converter = _SchemaConverter
