"""Errors as RFC 9457 problem documents."""

from http import HTTPStatus

import msgspec
from flask import Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from thirty_one.game.refusal import Refusal
from thirty_one.telemetry.logs import log_failure

PROBLEM_JSON = "application/problem+json"

# Each code's status, and when it comes.
CODES = {
    "malformed_json": (400, "The body is not JSON."),
    "bad_request": (400, "The request is not valid HTTP, or its body did not arrive."),
    "bad_token": (401, "The token is missing, wrong, or has ended."),
    "bad_api_key": (401, "This server needs an API key to create a game."),
    "not_host": (403, "Only the host may do this."),
    "hints_off": (403, "The game has no hints."),
    "not_found": (404, "There is no such game, invite or route."),
    "method_not_allowed": (405, "The route does not take this method."),
    "not_your_turn": (409, "Another seat is on turn."),
    "stale_version": (409, "The game has changed since the version that the move was for."),
    "unknown_version": (409, "The version is past the end of the log."),
    "game_not_running": (409, "The game has not started, or is over."),
    "game_not_over": (409, "The game is not over yet."),
    "already_started": (409, "The game has no open seat any more."),
    "too_few_players": (409, "A game needs two seats."),
    "too_large": (413, "The body, the URL or the headers are too large."),
    "invalid_request": (422, "A field, parameter or header is wrong. `errors` names each."),
    "illegal_move": (422, "The rules forbid the move. `legal_moves` has those that they allow."),
    "key_reused": (422, "The Idempotency-Key came with another body before."),
    "rate_limited": (429, "Too many such requests. Wait for `Retry-After` seconds."),
    "internal_error": (500, "The server failed. The request may have been applied."),
    "database_unavailable": (503, "The database is not answering. The request may have been applied."),
    "overloaded": (503, "The server is full or stopping. Wait for `Retry-After` seconds."),
}


def document(refusal: Refusal) -> dict[str, object]:
    status = HTTPStatus(CODES[refusal.code][0])
    title = refusal.code.replace("_", " ").capitalize().replace("json", "JSON").replace("api", "API")
    return {
        "title": title,
        "status": status.value,
        "code": refusal.code,
        "detail": refusal.detail,
        **refusal.facts,
    }


def internal_error(request_id: str) -> Refusal:
    detail = "The server failed. Give its operator the request_id."
    return Refusal("internal_error", detail, request_id=request_id)


def answer_error(error: Exception) -> Response:
    refusal = _as_refusal(error)
    request.environ["thirty_one.facts"]["code"] = refusal.code
    status = CODES[refusal.code][0]
    response = Response(msgspec.json.encode(document(refusal)) + b"\n", status, content_type=PROBLEM_JSON)
    if status == 401:
        scheme = "Bearer" if refusal.code == "bad_token" else "ApiKey"
        response.headers["WWW-Authenticate"] = f'{scheme} realm="thirty-one"'
    elif status in (429, 503):
        response.headers["Retry-After"] = str(refusal.facts.get("retry_after", 1))
    elif isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return response


def _as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, MethodNotAllowed):
        methods = sorted(set(error.valid_methods or ()) - {"HEAD", "OPTIONS"})
        return Refusal("method_not_allowed", f"This route takes {' or '.join(methods)}.")
    if isinstance(error, HTTPException) and error.code == 404:
        return Refusal("not_found", "There is no such route. /docs lists them all.")
    if isinstance(error, HTTPException) and (error.code or 500) < 500:
        return Refusal("bad_request", f"The request cannot be served: {error.name}.")
    request_id = request.environ["thirty_one.facts"]["request_id"]
    log_failure("A request failed.", error, request_id=request_id)
    return internal_error(request_id)
