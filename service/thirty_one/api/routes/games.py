"""Creating a game and looking at it."""

from collections.abc import Callable
from functools import cache

from flask import Response

from thirty_one.api import examples
from thirty_one.api.call import Call
from thirty_one.api.describe import Success, links_from_a_seat
from thirty_one.api.fields import LAST_VERSION, Request, Whole, about
from thirty_one.api.resource import Resource, as_json
from thirty_one.api.schemas.events import GameRecordSchema, SeatedUpdateSchema
from thirty_one.api.schemas.requests import NewGameHeaders, NewGameSchema, RematchOptionsSchema
from thirty_one.api.schemas.view import GameSchema
from thirty_one.api.text import draw
from thirty_one.tables import creating
from thirty_one.tables.records import record
from thirty_one.tables.updates import look

games = Resource("games", "Create a game, look at it, and take its record home.")


class At(Request):
    at = Whole(1, LAST_VERSION, metadata=about("The table as it lay after this event, even in mid-move."))


def _allowance(call: Call) -> Callable[[], None]:
    """Spends once, however often a clash makes the request try again."""
    return cache(lambda: call.guards.spend("new games", call.environ))


@games.operation(
    "POST /v1/games",
    "createGame",
    Success(201, "You are seated.", SeatedUpdateSchema, examples.CREATED, links=links_from_a_seat()),
    body=NewGameSchema,
    body_example={"name": "North", "opponents": ["basic"], "rules": {"points_to_win": 5}},
    headers=NewGameHeaders,
    guard=lambda call: call.guards.check_api_key(call.environ),
    errors=("bad_api_key", "bad_token", "key_reused", "rate_limited", "database_unavailable", "overloaded"),
)
def create_game(call: Call) -> Response:
    """Create a game

    You take seat 0 and are the host. Against bots alone, the cards are dealt at once.
    """
    update = creating.create_game(call.house, call.body, call.idempotency_key, _allowance(call))
    call.environ["thirty_one.facts"]["game_id"] = update.game.id
    response = as_json(update, 201)
    response.headers["Location"] = f"/v1/games/{update.game.id}"
    return response


@games.operation(
    "GET /v1/games/{id}",
    "getGame",
    Success(200, "The caller's view.", GameSchema, examples.PLAYING),
    query=At,
    token="optional",
    errors=("unknown_version",),
)
def get_game(call: Call) -> object:
    """Look at a game

    Without a token you get the spectator's view.
    """
    return look(call.house, call.caller, call.query.get("at"))


@games.operation(
    "GET /v1/games/{id}/text",
    "getGameText",
    Success(200, "For people: its layout may change.", None, draw(examples.PLAYING), "text/plain"),
    query=At,
    token="optional",
    errors=("unknown_version",),
)
def get_game_text(call: Call) -> Response:
    """Look at a game in a terminal"""
    return Response(draw(look(call.house, call.caller, call.query.get("at"))), mimetype="text/plain")


@games.operation(
    "POST /v1/games/{id}/rematch",
    "rematch",
    Success(200, "Your seat in the next game.", SeatedUpdateSchema, examples.JOINED),
    body=RematchOptionsSchema,
    body_example={},
    token="needed",
    errors=("game_not_over", "game_not_running", "already_started", "rate_limited"),
)
def rematch(call: Call) -> object:
    """Play again

    The first call after a game is `finished` creates the next, with the same rules and bots, and makes
    its caller the host. Each person's call takes their own seat, and gives the same token when repeated.
    The game starts when all have called, or when its host starts it.
    """
    return creating.rematch(call.house, call.caller, call.body.get("entropy"), _allowance(call))


@games.operation(
    "GET /v1/games/{id}/record",
    "getRecord",
    Success(200, "The record.", GameRecordSchema, examples.RECORD),
    token="optional",
    guard=lambda call: call.guards.spend("reviews and records", call.environ),
    errors=("game_not_over", "rate_limited"),
)
def get_record(call: Call) -> Response:
    """Get a game's record

    Once the game is over: its log with no card hidden, and the seed of its shuffle.
    """
    return Response(record(call.house, call.caller), content_type="application/json")
