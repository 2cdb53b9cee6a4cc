"""Who may call a route. Every route says so with `@requires`, which both enforces and documents it."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from flask import request

from thirty_one.api.extensions.context import current_runtime, request_context
from thirty_one.api.extensions.fields import read_id
from thirty_one.api.extensions.openapi import DATABASE_PROBLEMS, Handler, problems
from thirty_one.api.extensions.problems import no_such_route
from thirty_one.api.extensions.rate_limits import limiting_guesses
from thirty_one.errors import Refusal
from thirty_one.features.accounts import game_access
from thirty_one.features.accounts.authentication import sign_in
from thirty_one.features.games import access
from thirty_one.features.games.callers import Viewer
from thirty_one.infra.rate_limits import Limit
from thirty_one.infra.tokens import DEFAULT_PREFIX as SEAT_TOKEN_PREFIX

SECURITY_SCHEMES = {
    "seatToken": "The `token` that came with a seat.",
    "accountToken": "The `token` of a guest or a session, or a JWT from one of the sign-in providers.",
    "adminKey": "One of the operator's admin keys.",
}

_WRONG_API_KEYS = Limit("wrong API keys", setting="rate_invite_guesses")
_WRONG_ADMIN_KEYS = Limit("wrong admin keys", setting="rate_invite_guesses")
_SIGN_IN_PROBLEMS = ("bad_token", "account_erased", "guests_off", "sign_in_unavailable", *DATABASE_PROBLEMS)

Arguments = dict[str, Any]


class Anyone:
    """No credential is needed, and any that is sent is ignored. The other rules extend this one."""

    def authenticate(self, arguments: Arguments) -> None:
        """Raises Refusal, or lets the request through. It may change the handler's keyword arguments."""

    def document(self, handler: Handler) -> Handler:
        return problems(security=[])(handler)


def requires(rule: Anyone) -> Callable[[Handler], Handler]:
    """Put it above `@blp.arguments`, so that a caller who may not be here is told that first."""

    def decorator(handler: Handler) -> Handler:
        @wraps(handler)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            rule.authenticate(kwargs)
            return handler(*args, **kwargs)

        wrapper.access_rule = rule  # type: ignore[attr-defined]  # a test looks for this on every route
        return rule.document(wrapper)

    return decorator


class ApiKey(Anyone):
    """One of the operator's API keys, if the server has any. Below `Account`, an account needs none."""

    def authenticate(self, arguments: Arguments) -> None:
        if (keys := current_runtime().settings.api_keys) and not request_context().account_id:
            with limiting_guesses(_WRONG_API_KEYS, "bad_api_key"):
                if not _is_one_of(request.headers.get("X-API-Key", ""), keys):
                    detail = "This server makes games and guests only with its key in `X-API-Key`."
                    raise Refusal("bad_api_key", detail)

    def document(self, handler: Handler) -> Handler:
        return problems("bad_api_key", "rate_limited", security=[])(handler)


class Admin(Anyone):
    """One of the operator's admin keys. If the server has none, the route does not exist."""

    def authenticate(self, arguments: Arguments) -> None:
        if not (keys := current_runtime().settings.admin_keys):
            raise no_such_route()
        with limiting_guesses(_WRONG_ADMIN_KEYS, "bad_token"):
            if not _is_one_of(bearer_token() or "", keys):
                raise _needs("one of the admin keys", "KEY")

    def document(self, handler: Handler) -> Handler:
        codes = ("bad_token", "not_found", "rate_limited", *DATABASE_PROBLEMS)
        return problems(*codes, security=[{"adminKey": []}])(handler)


@dataclass(frozen=True, kw_only=True)
class Account(Anyone):
    """An account's token. The handler gets `caller`, a SignedIn."""

    optional: bool = False  # `caller` is then None for no token, and for a seat's
    even_if_banned: bool = False

    def authenticate(self, arguments: Arguments) -> None:
        token = bearer_token()
        if self.optional and (token is None or token.startswith(SEAT_TOKEN_PREFIX)):
            arguments["caller"] = None
        elif token is None:
            raise _needs("your account's token")
        else:
            arguments["caller"] = caller = sign_in(current_runtime(), token, self.even_if_banned)
            request_context().account_id = caller.id

    def document(self, handler: Handler) -> Handler:
        codes = _SIGN_IN_PROBLEMS + (() if self.even_if_banned else ("banned",))
        return problems(*codes, security=[{"accountToken": []}] + [{}] * self.optional)(handler)


@dataclass(frozen=True, kw_only=True)
class Seat(Anyone):
    """Under /v1/games/<id>: the token of a seat in that game, or of the account that holds one. The handler
    gets `caller` in place of `id`: a SeatHolder, or with either of the first two options a Viewer.

    `cached` saves a read if this process knows the game. Use it for a seat only if the handler does nothing
    but `write_games`, which checks the seat again; and for a spectator, whose game may then be 2 seconds
    old, only for waiting.
    """

    or_spectator: bool = False  # any other account's token, or no token at all
    even_if_left: bool = False
    cached: bool = False

    def authenticate(self, arguments: Arguments) -> None:
        if (game_id := read_id(arguments.pop("id"))) is None:
            raise access.no_such_game()
        context = request_context()
        context.game_id = game_id
        arguments["caller"] = caller = self._caller(game_id, bearer_token())
        context.account_id = caller.account.id if caller.account else None

    def _caller(self, game_id: str, token: str | None) -> Viewer:
        runtime = current_runtime()
        if token is None and self.or_spectator:
            return access.admit_spectator(runtime, game_id, self.cached)
        if token is None:
            access.load_game(runtime, game_id)  # a game that does not exist is a 404 for everyone
            raise _needs("your seat's token")
        if self.or_spectator:
            return game_access.authenticate_viewer(runtime, game_id, token)
        if self.even_if_left:
            return game_access.authenticate_former_seat(runtime, game_id, token)
        return game_access.authenticate_seat(runtime, game_id, token, self.cached)

    def document(self, handler: Handler) -> Handler:
        codes = ("not_found", "upgrade_in_progress", "banned", *_SIGN_IN_PROBLEMS)
        security: list[Any] = [{"seatToken": []}, {"accountToken": []}] + [{}] * self.or_spectator
        return problems(*codes, *(() if self.or_spectator else ("not_seated",)), security=security)(handler)


def bearer_token() -> str | None:
    """None if there is no Authorization header. Raises Refusal if there is one without a token."""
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


def _needs(what: str, placeholder: str = "TOKEN") -> Refusal:
    return Refusal("bad_token", f"This needs {what}: send `Authorization: Bearer {placeholder}`.")


def _is_one_of(given: str, keys: tuple[str, ...]) -> bool:
    """It takes as long for a near miss as for any other."""
    return any(hmac.compare_digest(given.encode("latin-1"), key.encode()) for key in keys)
