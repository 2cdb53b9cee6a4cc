"""Who may call a route. Every route says so with `@requires`, which both enforces and documents it."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial, wraps
from typing import Any

from flask import request

from thirty_one.api.extensions.context import current_runtime, request_context
from thirty_one.api.extensions.fields import read_game_id
from thirty_one.api.extensions.openapi import DATABASE_PROBLEMS, Handler, documented
from thirty_one.api.extensions.rate_limits import check_limit, hit_limit
from thirty_one.errors import Refusal
from thirty_one.features.games import access
from thirty_one.infra.rate_limits import Limit
from thirty_one.infra.runtime import Runtime

SECURITY_SCHEMES = {
    "seatToken": {"type": "http", "scheme": "bearer", "description": "The `token` that came with a seat."}
}


@dataclass(frozen=True)
class AccessRule:
    authenticate: Callable[[dict[str, Any]], None]
    """Raises Refusal, or lets the request through. It may change the handler's keyword arguments."""
    security: list[dict[str, list[str]]] = field(default_factory=list)
    problems: tuple[str, ...] = ()
    headers: dict[str, str] = field(default_factory=dict)


def requires(rule: AccessRule) -> Callable[[Handler], Handler]:
    """Put it above `@blp.arguments`, so that a caller who may not be here is told that first."""

    def decorator(handler: Handler) -> Handler:
        @wraps(handler)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            rule.authenticate(kwargs)
            return handler(*args, **kwargs)

        wrapper.access_rule = rule  # type: ignore[attr-defined]  # a test looks for this on every route
        return documented(rule.problems, rule.headers, security=rule.security)(wrapper)

    return decorator


def _check_api_key(arguments: dict[str, Any]) -> None:
    keys = current_runtime().settings.api_keys
    if not keys:
        return
    check_limit(Limit.WRONG_API_KEYS)
    given = request.headers.get("X-API-Key", "").encode("latin-1")
    if not any(hmac.compare_digest(given, key.encode()) for key in keys):
        hit_limit(Limit.WRONG_API_KEYS)
        raise Refusal("bad_api_key", "This server creates games only with one of its keys in `X-API-Key`.")


def _seat_or_spectator(arguments: dict[str, Any], use_cache: bool = False) -> None:
    game_id, token = _game_id(arguments.pop("id")), _bearer_token()
    if token is None:
        arguments["caller"] = access.admit_spectator(current_runtime(), game_id, use_cache)
    else:
        arguments["caller"] = access.authenticate(current_runtime(), game_id, token)


def _seat(
    arguments: dict[str, Any], check: Callable[[Runtime, str, str], access.SeatHolder] = access.authenticate
) -> None:
    game_id, token = _game_id(arguments.pop("id")), _bearer_token()
    if token is None:
        access.load_game(current_runtime(), game_id)  # a game that does not exist is a 404 for everyone
        raise Refusal("bad_token", "This needs your seat's token: send `Authorization: Bearer TOKEN`.")
    arguments["caller"] = check(current_runtime(), game_id, token)


def _game_id(typed: str) -> str:
    if (game_id := read_game_id(typed)) is None:
        raise access.no_such_game()
    request_context().game_id = game_id
    return game_id


def _bearer_token() -> str | None:
    header: str | None = request.environ.get("HTTP_AUTHORIZATION")
    if header is None:
        return None
    scheme, _, token = header.partition(" ")
    token = token.strip().strip('"')
    if scheme.lower() != "bearer":
        raise Refusal("bad_token", "Put the word Bearer before the token: `Authorization: Bearer TOKEN`.")
    if token in ("", "null", "undefined"):
        raise Refusal("bad_token", "No token follows `Bearer`. Check that your variable holds the `token`.")
    return token


Anyone = AccessRule(lambda arguments: None)
"""No credential is needed, and any that is sent is ignored."""

ApiKey = AccessRule(
    _check_api_key,
    problems=("bad_api_key", "rate_limited"),
    # Not a security scheme: generated clients would then demand a token before there is a game.
    headers={"X-API-Key": "Only if the server's operator gave you one."},
)
"""One of the operator's API keys, if the server has any."""

# The rules below are for routes under /v1/games/<id>. They load that game, and the handler gets
# `caller` in place of `id`.
_GAME_PROBLEMS = ("not_found", "bad_token", "upgrade_in_progress", *DATABASE_PROBLEMS)

Seat = AccessRule(_seat, [{"seatToken": []}], _GAME_PROBLEMS)
"""The token of a seat in this game. `caller` is a SeatHolder."""

SeatOrSpectator = AccessRule(_seat_or_spectator, [{"seatToken": []}, {}], _GAME_PROBLEMS)
"""That, or no token at all. `caller` is a Viewer."""

SeatOrFormerSeat = replace(Seat, authenticate=partial(_seat, check=access.identify))
"""As `Seat`, but a token that has ended is let through too."""

CachedSeat = replace(Seat, authenticate=partial(_seat, check=partial(access.authenticate, use_cache=True)))
"""As `Seat`, without a read if this process knows the game. Only for a handler that does nothing but
`write_games`, which checks the seat again."""

SeatOrCachedSpectator = replace(SeatOrSpectator, authenticate=partial(_seat_or_spectator, use_cache=True))
"""As `SeatOrSpectator`, but a spectator's game may be up to 2 seconds old. Only for waiting."""
