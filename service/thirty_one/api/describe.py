"""An operation's entry in the OpenAPI document."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

import msgspec
from marshmallow import Schema

from thirty_one.api.examples import GAME_ID, INVITE, problem_example
from thirty_one.api.problems import CODES, PROBLEM_JSON
from thirty_one.api.schemas.problem import ProblemSchema

_PATH_PARAMETERS = {
    "id": ("The game's `id`.", GAME_ID),
    "invite": ("The invite, in any letter case, with or without spaces and hyphens.", INVITE),
}
_SECURITY: dict[str | None, list[dict[str, list[str]]]] = {
    "needed": [{"seatToken": []}],
    "optional": [{"seatToken": []}, {}],
    None: [],
}
_WITHOUT_A_SCHEMA = {
    "application/json": {"type": "object"},
    # No type: in OpenAPI 3.0 some tools take it for the whole stream's, and some for each message's.
    "text/event-stream": {"description": "Server-Sent Events. The `data` of each is an `Update`, as JSON."},
}
_ERROR_HEADERS = {
    401: {
        "WWW-Authenticate": {"description": "The kind of credential wanted.", "schema": {"type": "string"}}
    },
    429: {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}},
}
_ERROR_HEADERS[503] = _ERROR_HEADERS[429]


class Success(NamedTuple):
    status: int
    description: str
    schema: type[Schema] | None = None
    example: object = None
    content_type: str = "application/json"
    links: dict[str, Any] | None = None


def links_from_a_seat() -> dict[str, Any]:
    """Where an update with a token leads."""
    in_the_game = ("getGame", "getGameText", "makeMove", "getEvents", "getHint", "startGame", "leaveGame")
    after_it = ("rematch", "getRecord", "getReview")
    links: dict[str, Any] = {
        name: {"operationId": name, "parameters": {"id": "$response.body#/game/id"}}
        for name in in_the_game + after_it
    }
    links["makeMove"]["requestBody"] = "$response.body#/game/legal_moves/0"
    links["getInvite"] = {"operationId": "getInvite", "parameters": {"invite": "$response.body#/invite"}}
    return links


def describe(
    route: str,
    answers: Sequence[Success],
    errors: Sequence[str],
    token: str | None,
    body: type[Schema] | None,
    body_example: object,
    query: type[Schema] | None,
    headers: type[Schema] | None,
) -> dict[str, Any]:
    codes = {*errors, "internal_error"}
    if " /v1/" in route:
        codes |= {"invalid_request", "bad_request", "too_large"}
    if route.startswith("POST"):
        codes.add("malformed_json")
    if token:
        codes |= {"not_found", "bad_token", "database_unavailable", "overloaded"}
    doc: dict[str, Any] = {
        "responses": {**{str(each.status): _success(each) for each in answers}, **_failures(codes)},
        "security": _SECURITY[token],
    }
    parameters: list[dict[str, Any]] = [
        {"in": "path", "name": name, "description": text, "example": example, "schema": {"type": "string"}}
        for name, (text, example) in _PATH_PARAMETERS.items()
        if f"{{{name}}}" in route
    ]
    parameters += [{"in": at, "schema": each} for at, each in (("query", query), ("header", headers)) if each]
    if parameters:
        doc["parameters"] = parameters
    if body:
        required = any(field.required for field in body().fields.values())
        content = {"application/json": {"schema": body, "example": _plain(body_example)}}
        doc["requestBody"] = {"required": required, "content": content}
    return doc


def _success(answer: Success) -> dict[str, Any]:
    doc: dict[str, Any] = {"description": answer.description}
    if answer.example is not None:
        schema = answer.schema or _WITHOUT_A_SCHEMA.get(answer.content_type, {"type": "string"})
        doc["content"] = {answer.content_type: {"schema": schema, "example": _plain(answer.example)}}
    if answer.links:
        doc["links"] = answer.links
    return doc


def _failures(codes: set[str]) -> dict[str, Any]:
    responses = {}
    for status, group in groupby((code for code in CODES if code in codes), lambda code: CODES[code][0]):
        alike = list(group)
        responses[str(status)] = {
            "description": "\n\n".join(f"`{code}`: {CODES[code][1]}" for code in alike),
            "content": {PROBLEM_JSON: {"schema": ProblemSchema, "example": problem_example(alike[0])}},
            **({"headers": _ERROR_HEADERS[status]} if status in _ERROR_HEADERS else {}),
        }
    return responses


def _plain(example: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(example))
