"""Finding a table, sitting down and getting up."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Response
from marshmallow import fields
from msgspec.structs import replace

from thirty_one.api import examples
from thirty_one.api.call import Call
from thirty_one.api.describe import Success, links_from_a_seat
from thirty_one.api.fields import Request, Whole, Word, about, read_invite
from thirty_one.api.resource import Resource
from thirty_one.api.schemas.events import SeatedUpdateSchema, UpdateSchema
from thirty_one.api.schemas.requests import KeyHeader, NewSeatSchema, StartOptionsSchema
from thirty_one.api.schemas.view import GameSchema, LobbySchema
from thirty_one.game.refusal import Refusal
from thirty_one.game.variants import VARIANTS
from thirty_one.tables import lobby
from thirty_one.tables.seats import join, leave, start

seats = Resource("seats", "Find a table, sit down, start and get up.")

_BUSY = ("database_unavailable", "overloaded")
_BY_INVITE = ("not_found", "already_started", "game_not_running", "rate_limited", *_BUSY)
_LISTED = replace(examples.WAITING, listed=True, dealing="secret", turn_seconds=60, invite=examples.INVITE)


class LobbyQuery(Request):
    variant = Word(VARIANTS, metadata=about("Only games of this variant."))
    limit = Whole(1, 100, load_default=20, metadata=about("Games a page."))
    cursor = fields.String(metadata=about("The `next` of the page before."))


@contextmanager
def _as_a_guess(call: Call) -> Iterator[None]:
    """Only wrong invites count; a client that has used them up is not told of a right one either."""
    call.guards.check("wrong invites", call.environ)
    try:
        yield
    except Refusal as refusal:
        if refusal.code == "not_found":
            call.guards.spend("wrong invites", call.environ)
        raise


@seats.operation(
    "GET /v1/games",
    "listGames",
    Success(200, "A page of the lobby.", LobbySchema, lobby.Lobby([_LISTED])),
    query=LobbyQuery,
    errors=_BUSY,
)
def list_games(call: Call) -> object:
    """List the games that anyone may join

    Each is a spectator's view of a `listed` game that waits, with its `invite`.
    """
    return lobby.lobby(call.house, call.query.get("variant"), call.query["limit"], call.query.get("cursor"))


@seats.operation(
    "GET /v1/invites/{invite}",
    "getInvite",
    Success(200, "The spectator's view.", GameSchema, examples.WAITING),
    errors=_BY_INVITE,
)
def get_invite(call: Call) -> object:
    """Look at a game before joining it"""
    with _as_a_guess(call):
        return lobby.look_at_invite(call.house, read_invite(call.path["invite"]) or "")


@seats.operation(
    "POST /v1/seats",
    "joinGame",
    Success(201, "You are seated.", SeatedUpdateSchema, examples.JOINED, links=links_from_a_seat()),
    body=NewSeatSchema,
    body_example={"invite": examples.INVITE, "name": "South"},
    headers=KeyHeader,
    errors=("bad_token", "key_reused", *_BY_INVITE),
)
def join_game(call: Call) -> object:
    """Join a game

    You take the lowest open seat. Filling the last one starts the game.
    """
    body = call.body
    with _as_a_guess(call):
        return join(call.house, body["invite"], body.get("name"), body.get("entropy"), call.idempotency_key)


@seats.operation(
    "POST /v1/games/{id}/start",
    "startGame",
    Success(200, "The game has started, now or before.", UpdateSchema, examples.STARTED),
    body=StartOptionsSchema,
    body_example={"bot": "basic"},
    token="needed",
    errors=("not_host", "too_few_players", "game_not_running"),
)
def start_game(call: Call) -> object:
    """Start without waiting for more players"""
    return start(call.house, call.caller, call.body.get("bot"))


@seats.operation(
    "POST /v1/games/{id}/leave",
    "leaveGame",
    Success(204, "You have left, now or before; or the game is over and nothing has changed."),
    token="needed",
)
def leave_game(call: Call) -> Response:
    """Leave a game

    Your token ends. In a waiting game your seat opens again; in play the Basic bot takes it over.
    The game is abandoned when its last person leaves, or its host leaves while it waits.
    """
    leave(call.house, call.caller)
    return Response(status=204)
