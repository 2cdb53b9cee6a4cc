"""Who may call a route. Every route says so with `@requires`, which both enforces and documents it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial, wraps
from typing import Any

from flask import request

from thirty_one.api.extensions.context import current_runtime, request_context
from thirty_one.api.extensions.credentials import bearer_token, is_one_of, last_word_of_authorization
from thirty_one.api.extensions.fields import read_id
from thirty_one.api.extensions.openapi import DATABASE_PROBLEMS, Handler, documented
from thirty_one.api.extensions.problems import no_such_route
from thirty_one.api.extensions.rate_limits import check_limit, hit_limit
from thirty_one.errors import Refusal
from thirty_one.features.accounts import game_access
from thirty_one.features.accounts.authentication import is_account_token, sign_in
from thirty_one.features.accounts.signed_in import SignedIn
from thirty_one.features.games import access
from thirty_one.features.games.callers import Viewer
from thirty_one.infra.rate_limits import Limit
from thirty_one.infra.runtime import Runtime

SECURITY_SCHEMES = {
    name: {"type": "http", "scheme": "bearer", "description": description}
    for name, description in {
        "seatToken": "The `token` that came with a seat.",
        "accountToken": "A guest's `token`, or a JWT from the operator's sign-in provider.",
        "adminKey": "One of the operator's admin keys.",
    }.items()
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
    if not is_one_of(request.headers.get("X-API-Key", ""), keys):
        hit_limit(Limit.WRONG_API_KEYS)
        raise Refusal("bad_api_key", "This server makes games and guests only with its key in `X-API-Key`.")


def _check_admin_key(arguments: dict[str, Any]) -> None:
    keys = current_runtime().settings.admin_keys
    if not keys:
        raise no_such_route()
    check_limit(Limit.WRONG_ADMIN_KEYS)
    if not is_one_of(bearer_token() or "", keys):
        hit_limit(Limit.WRONG_ADMIN_KEYS)
        raise Refusal("bad_token", "This needs one of the admin keys: send `Authorization: Bearer KEY`.")


def _account(arguments: dict[str, Any], allow_banned: bool = False) -> None:
    if (token := bearer_token()) is None:
        raise Refusal("bad_token", "This needs your account's token: send `Authorization: Bearer TOKEN`.")
    arguments["caller"] = caller = sign_in(current_runtime(), token, allow_banned)
    request_context().account_id = caller.id


def _account_if_any() -> SignedIn | None:
    """Clients that know nothing of accounts may send anything in the header, so anything else is ignored."""
    if not is_account_token(current_runtime().settings, last_word_of_authorization()):
        return None
    account = sign_in(current_runtime(), bearer_token() or "")
    request_context().account_id = account.id
    return account


def _check_any_account_token(arguments: dict[str, Any]) -> None:
    _account_if_any()


def _optional_account(arguments: dict[str, Any]) -> None:
    arguments["account"] = _account_if_any()


def _account_or_api_key(arguments: dict[str, Any]) -> None:
    _optional_account(arguments)
    if arguments["account"] is None:
        _check_api_key(arguments)


def _seat_or_spectator(arguments: dict[str, Any], use_cache: bool = False) -> None:
    game_id, token = _game_id(arguments.pop("id")), bearer_token()
    if token is None:
        arguments["caller"] = access.admit_spectator(current_runtime(), game_id, use_cache)
    else:
        _admit(arguments, game_access.authenticate_viewer(current_runtime(), game_id, token))


def _seat(
    arguments: dict[str, Any], check: Callable[[Runtime, str, str], Viewer] = game_access.authenticate_seat
) -> None:
    game_id, token = _game_id(arguments.pop("id")), bearer_token()
    if token is None:
        access.load_game(current_runtime(), game_id)  # a game that does not exist is a 404 for everyone
        raise Refusal("bad_token", "This needs your seat's token: send `Authorization: Bearer TOKEN`.")
    _admit(arguments, check(current_runtime(), game_id, token))


def _admit(arguments: dict[str, Any], caller: Viewer) -> None:
    arguments["caller"] = caller
    if caller.account:
        request_context().account_id = caller.account.id


def _game_id(typed: str) -> str:
    if (game_id := read_id(typed)) is None:
        raise access.no_such_game()
    request_context().game_id = game_id
    return game_id


_SEAT_TOKEN: dict[str, list[str]] = {"seatToken": []}
_ACCOUNT_TOKEN: dict[str, list[str]] = {"accountToken": []}
_SIGN_IN_PROBLEMS = ("bad_token", "sign_in_unavailable", *DATABASE_PROBLEMS)
_ACCOUNT_PROBLEMS = (*_SIGN_IN_PROBLEMS, "banned")

Anyone = AccessRule(lambda arguments: None)
"""No credential is needed, and any that is sent is ignored."""

AnyoneOrAccount = AccessRule(_check_any_account_token, [_ACCOUNT_TOKEN, {}], _ACCOUNT_PROBLEMS)
"""No credential is needed. An account token must be good, and rate limits then count by its account."""

OptionalAccount = replace(AnyoneOrAccount, authenticate=_optional_account)
"""As `AnyoneOrAccount`, and the handler gets `account`: a SignedIn, or None."""

ApiKey = AccessRule(
    _check_api_key,
    problems=("bad_api_key", "rate_limited"),
    # Not a security scheme: generated clients would then demand a key that most servers do not need.
    headers={"X-API-Key": "Only if the server's operator gave you one."},
)
"""One of the operator's API keys, if the server has any."""

AccountOrApiKey = AccessRule(
    _account_or_api_key, OptionalAccount.security, OptionalAccount.problems + ApiKey.problems, ApiKey.headers
)
"""As `OptionalAccount`, and without an account as `ApiKey`."""

Account = AccessRule(_account, [_ACCOUNT_TOKEN], _ACCOUNT_PROBLEMS)
"""An account token. The handler gets `caller`, a SignedIn."""

AccountEvenIfBanned = AccessRule(partial(_account, allow_banned=True), [_ACCOUNT_TOKEN], _SIGN_IN_PROBLEMS)

Admin = AccessRule(
    _check_admin_key, [{"adminKey": []}], ("bad_token", "not_found", "rate_limited", *DATABASE_PROBLEMS)
)
"""One of the operator's admin keys. If the server has none, the route does not exist."""

# The rules below are for routes under /v1/games/<id>. They load that game, and the handler gets
# `caller` in place of `id`.
_GAME_PROBLEMS = ("not_found", "upgrade_in_progress", *_ACCOUNT_PROBLEMS)

Seat = AccessRule(_seat, [_SEAT_TOKEN, _ACCOUNT_TOKEN], (*_GAME_PROBLEMS, "not_seated"))
"""The token of a seat in this game, or of the account that holds one. `caller` is a SeatHolder."""

SeatOrSpectator = AccessRule(_seat_or_spectator, [_SEAT_TOKEN, _ACCOUNT_TOKEN, {}], _GAME_PROBLEMS)
"""That, any other account's token, or no token at all. `caller` is a Viewer."""

SeatOrFormerSeat = replace(Seat, authenticate=partial(_seat, check=game_access.authenticate_former_seat))
"""As `Seat`, but someone who has left is let through too. `caller` is a Viewer."""

CachedSeat = replace(
    Seat, authenticate=partial(_seat, check=partial(game_access.authenticate_seat, use_cache=True))
)
"""As `Seat`, without a read if this process knows the game. Only for a handler that does nothing but
`write_games`, which checks the seat again."""

SeatOrCachedSpectator = replace(SeatOrSpectator, authenticate=partial(_seat_or_spectator, use_cache=True))
"""As `SeatOrSpectator`, but a spectator's game may be up to 2 seconds old. Only for waiting."""
