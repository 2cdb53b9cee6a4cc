"""What we add to flask-smorest's OpenAPI document: problem responses, and details for client generators.

The decorators here leave notes under `x-` keys, by `Blueprint.doc`. `OperationsPlugin` then replaces them.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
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

DATABASE_PROBLEMS = ("database_unavailable", "overloaded")
"""The codes of any route that uses the database."""

_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}
_PROBLEM_HEADERS = {
    401: {
        "WWW-Authenticate": {"description": "The kind of credential wanted.", "schema": {"type": "string"}}
    },
    429: _RETRY_AFTER,
    503: _RETRY_AFTER,
}


def problems(*codes: str) -> Callable[[Handler], Handler]:
    """Documents the problems that a route's use case can raise.

    Those of bad input, of `@requires` and of `@rate_limited` are documented for you.
    """
    if unknown := set(codes) - set(CODES):
        raise ValueError(f"Add {', '.join(unknown)} to CODES in problems.py.")
    return documented(codes)


def documented(
    codes: Iterable[str], headers: Mapping[str, str] | None = None, **fields: Any
) -> Callable[[Handler], Handler]:
    """`Blueprint.doc`, with problem codes and the descriptions of request headers that no schema reads."""
    notes = {"x-problems": dict.fromkeys(codes, True), "x-headers": headers or {}}
    decorator: Callable[[Handler], Handler] = Blueprint.doc(**notes, **fields)
    return decorator


class OperationsPlugin(BasePlugin):
    def __init__(self, path_parameters: Mapping[str, Mapping[str, str]]) -> None:
        """`path_parameters` has the description and example of each, by name."""
        self._path_parameters = path_parameters

    def path_helper(self, path: Any = None, operations: Any = None, parameters: Any = None, **_: Any) -> None:
        # Each operation lists its parameters as path, query, header. That order is the order of the
        # arguments in generated clients, so it must not depend on the order of a route's decorators.
        in_path = [
            {**each, **self._path_parameters.get(each["name"], {}), "schema": {"type": "string"}}
            for each in parameters
        ]
        parameters.clear()
        for operation in operations.values():
            headers = [
                {
                    "in": "header",
                    "name": name,
                    "description": text,
                    "schema": {"type": "string"},
                    "required": False,
                }
                for name, text in operation.pop("x-headers", {}).items()
            ]
            declared = sorted(operation.get("parameters", ()), key=lambda each: each["in"] != "query")
            if all_parameters := [*in_path, *declared, *headers]:
                operation["parameters"] = all_parameters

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
            operation["responses"] = dict(sorted((responses | _problem_responses(codes)).items()))
            for part in (*operation["responses"].values(), operation.get("requestBody", {})):
                for content in part.get("content", {}).values():
                    if "example" in content:  # examples may be the use cases' own objects
                        content["example"] = msgspec.json.decode(msgspec.json.encode(content["example"]))


def _problem_responses(codes: set[str]) -> dict[int, Any]:
    responses = {}
    in_order = sorted((code for code in CODES if code in codes), key=lambda code: CODES[code].status)
    for status, group in groupby(in_order, lambda code: CODES[code].status):
        alike = list(group)
        example = problem_document(Refusal(alike[0], CODES[alike[0]].meaning))
        responses[status] = {
            "description": "\n\n".join(f"`{code}`: {CODES[code].meaning}" for code in alike),
            "content": {PROBLEM_JSON: {"schema": "Problem", "example": example}},
            **({"headers": _PROBLEM_HEADERS[status]} if status in _PROBLEM_HEADERS else {}),
        }
    return responses


class _SchemaConverter(OpenAPIConverter):
    def schema2jsonschema(self, schema: Any) -> dict[str, Any]:
        described: dict[str, Any] = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        kind = schema if inspect.isclass(schema) else type(schema)
        if issubclass(kind, RequestSchema):
            _mark_options(described, is_in_answers=issubclass(kind, ResponseSchema))
        return {**described, "description": kind.__doc__} if kind.__doc__ else described


def _mark_options(body: dict[str, Any], is_in_answers: bool) -> None:
    """Lets a generated client tell an unset option from `false`, `0` and `[]`. We read `null` as absent.

    Without a mark, C# sends `false` for an unset boolean and drops a 0 that was set, and Java sends `[]` for
    an unset list. Strings, enums and objects can be unset as they are.

    `x-nullable` has the same effect in OpenAPI Generator, and none on the Python and TypeScript clients. It
    stands in for `nullable` in answers, which never hold `null`, and on lists, whose item types the Python
    generator would rename.
    """
    for name, field in body["properties"].items():
        kind = field.get("type")
        if name not in body.get("required", ()) and kind in ("boolean", "integer", "number", "array"):
            field["x-nullable" if is_in_answers or kind == "array" else "nullable"] = True


class SchemasPlugin(MarshmallowPlugin):
    """Makes a schema's docstring its description, and marks the options of a request as nullable."""

    Converter = _SchemaConverter
