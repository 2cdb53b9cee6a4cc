"""Guests, and what an account can ask about itself."""

from dataclasses import replace

from flask import Response, request
from flask.views import MethodView

from thirty_one.api import examples
from thirty_one.api.accounts.export import documents_export, export_response
from thirty_one.api.accounts.schemas import (
    AccountChangeSchema,
    AccountWithTokenSchema,
    GuestOptionsSchema,
    LinkCodeSchema,
    LinkRequestSchema,
    MyGamesQuery,
)
from thirty_one.api.extensions import (
    Account,
    Anyone,
    ApiKey,
    Blueprint,
    current_runtime,
    problems,
    rate_limited,
    requires,
)
from thirty_one.api.extensions.openapi import DATABASE_PROBLEMS
from thirty_one.api.extensions.rate_limits import limiting_guesses, once_per_request
from thirty_one.api.schemas.account import AccountSchema, read_account_id
from thirty_one.api.schemas.game_page import GamePageSchema
from thirty_one.api.schemas.seat import IdempotencyKeyHeader
from thirty_one.features.accounts import guests
from thirty_one.features.accounts.directory import get_account, rename_account
from thirty_one.features.accounts.limits import EXPORTS, NEW_GUESTS, NEW_LINK_CODES, WRONG_LINK_CODES
from thirty_one.features.accounts.removal import erase_own_account, revoke_other_tokens
from thirty_one.features.accounts.signed_in import SignedIn
from thirty_one.features.games.lists import ACTIVE, GamePage, list_active_games, list_ended_games
from thirty_one.features.ratings.profiles import Profile, profile_of

blp = Blueprint(
    "accounts",
    __name__,
    url_prefix="/v1",
    description="Be one player across games and devices. It is optional.",
)

_WITH_TOKEN = {"account": examples.ACCOUNT, "token": examples.GUEST_TOKEN}
# A resent request is refused if its token has been revoked since, or its account banned.
_NEW_TOKEN_PROBLEMS = ("guests_off", "key_reused", "bad_token", "banned", "rate_limited", *DATABASE_PROBLEMS)


def _with_ratings(made: guests.NewToken) -> guests.NewToken:
    return replace(made, account=profile_of(current_runtime(), made.account))


@blp.route("/accounts")
class Guests(MethodView):
    @requires(ApiKey())
    @blp.doc(operationId="createGuest")
    @blp.arguments(GuestOptionsSchema, as_kwargs=True, example={"name": "North"})
    @blp.arguments(IdempotencyKeyHeader, location="headers", as_kwargs=True)
    @blp.response(201, AccountWithTokenSchema, description="The guest.", example=_WITH_TOKEN)
    @problems(*_NEW_TOKEN_PROBLEMS)
    def post(self, name: str | None = None, key: str | None = None) -> tuple[guests.NewToken, dict[str, str]]:
        """Make a guest account

        Keep its token: it is the only way into the account, and it does not expire.
        """
        made = guests.create_guest(current_runtime(), name, key, once_per_request(NEW_GUESTS))
        return _with_ratings(made), {"Location": f"{request.script_root}/v1/accounts/{made.account.id}"}


@blp.route("/accounts/link")
class Link(MethodView):
    @requires(Anyone())
    @blp.doc(operationId="linkDevice")
    @blp.arguments(LinkRequestSchema, as_kwargs=True, example={"code": "4W8R2NHD6Z"})
    @blp.arguments(IdempotencyKeyHeader, location="headers", as_kwargs=True)
    @blp.response(201, AccountWithTokenSchema, description="The guest.", example=_WITH_TOKEN)
    @problems("not_found", *_NEW_TOKEN_PROBLEMS)
    def post(self, code: str, key: str | None = None) -> guests.NewToken:
        """Play as the same guest on another device

        The code comes from `createLinkCode`. The new device gets a token of its own.
        """
        with limiting_guesses(WRONG_LINK_CODES):
            return _with_ratings(guests.link_device(current_runtime(), code, key))


@blp.route("/accounts/<account_id>")
class AnyAccount(MethodView):
    @requires(Account(optional=True))
    @blp.doc(operationId="getAccount")
    @blp.response(200, AccountSchema, description="The account.", example=examples.ACCOUNT)
    @problems("not_found")
    def get(self, caller: SignedIn | None, account_id: str) -> Profile:
        """Look at an account"""
        return profile_of(current_runtime(), get_account(current_runtime(), read_account_id(account_id)))


@blp.route("/me")
class Me(MethodView):
    @requires(Account())
    @blp.doc(operationId="getMe")
    @blp.response(200, AccountSchema, description="Your account.", example=examples.ACCOUNT)
    def get(self, caller: SignedIn) -> Profile:
        """Look at your account"""
        return profile_of(current_runtime(), caller.account)

    @requires(Account())
    @blp.doc(operationId="renameMe")
    @blp.arguments(AccountChangeSchema, as_kwargs=True, example={"name": "North"})
    @blp.response(200, AccountSchema, description="Your account.", example=examples.ACCOUNT)
    @problems("not_found")
    def patch(self, caller: SignedIn, name: str) -> Profile:
        """Change your name"""
        return profile_of(current_runtime(), rename_account(current_runtime(), caller.id, name))

    @requires(Account(even_if_banned=True))
    @blp.doc(operationId="eraseMe")
    @blp.response(204, description="It is erased. Its tokens get 401 from now on, here too.")
    @problems("upgrade_in_progress")
    def delete(self, caller: SignedIn) -> None:
        """Erase your account

        You leave your running games, and each seat that had your name gets its default one, such as
        `Player 2`. This cannot be undone.
        """
        erase_own_account(current_runtime(), caller)


@blp.route("/me/link-codes")
class LinkCodes(MethodView):
    @requires(Account())
    @rate_limited(NEW_LINK_CODES)
    @blp.doc(operationId="createLinkCode")
    @blp.response(
        201,
        LinkCodeSchema,
        description="The code.",
        example={"code": "4W8R2NHD6Z", "expires_at": examples.AT},
    )
    @problems("guests_off", "not_a_guest")
    def post(self, caller: SignedIn) -> guests.LinkCode:
        """Get a code for another device

        Whoever types it into `linkDevice` can play as you. If the answer is lost, ask for another.
        """
        return guests.create_link_code(current_runtime(), caller)


@blp.route("/me/tokens")
class Tokens(MethodView):
    @requires(Account())
    @blp.doc(operationId="revokeTokens")
    @blp.response(204, description="Only the token that you sent, and JWTs issued later, still work.")
    def delete(self, caller: SignedIn) -> None:
        """Lock out your other devices

        This ends your other guest tokens and JWTs, all your seat tokens, your link codes and any search. You
        keep your seats, and play them with your account's token.
        """
        revoke_other_tokens(current_runtime(), caller)


@blp.route("/me/export")
class Export(MethodView):
    @requires(Account())
    @rate_limited(EXPORTS)
    @blp.doc(operationId="exportMe")
    @documents_export(blp)
    def get(self, caller: SignedIn) -> Response:
        """Get all that is kept about your account"""
        return export_response(caller.id)


@blp.route("/me/games")
class MyGames(MethodView):
    @requires(Account())
    @blp.doc(operationId="listMyGames")
    @blp.arguments(MyGamesQuery, location="query", as_kwargs=True)
    @blp.response(200, GamePageSchema, description="Your view of each.", example=GamePage([examples.PLAYING]))
    @problems("upgrade_in_progress")
    def get(self, caller: SignedIn, status: str, limit: int, cursor: str | None = None) -> GamePage:
        """List your games

        A game that you left is under `ended` once it ends, without `you`.
        """
        list_games = list_active_games if status == ACTIVE else list_ended_games
        return list_games(current_runtime(), caller.id, limit, cursor)
