"""Moving, and following the others' moves."""

from contextlib import ExitStack
from typing import cast

import msgspec
from flask import Response
from marshmallow import Schema, fields

from thirty_one.api import examples
from thirty_one.api.call import Call
from thirty_one.api.describe import Success
from thirty_one.api.fields import LAST_VERSION, Request, Whole, about
from thirty_one.api.hangup import on_hangup
from thirty_one.api.resource import Resource
from thirty_one.api.schemas.events import UpdateSchema
from thirty_one.api.schemas.move import MoveSchema
from thirty_one.tables.following import LONGEST_WAIT, follow, is_last, wait_for_events
from thirty_one.tables.moving import make_move
from thirty_one.tables.updates import PAGE, Update, catch_up
from thirty_one.tables.waiters import Waiter

play = Resource("play", "Move, and follow the others' moves.")


class After(Request):
    after = Whole(0, LAST_VERSION, load_default=0, metadata=about("The last version that you have."))


class EventsQuery(After):
    limit = Whole(1, PAGE, load_default=PAGE, metadata=about("At most this many events."))
    wait = Whole(
        0,
        LAST_VERSION,
        load_default=0,
        metadata=about(f"Seconds to wait if there is no event yet. More than {LONGEST_WAIT} is cut to that."),
    )


class ResumeHeader(Schema):
    last = fields.String(data_key="Last-Event-ID", metadata=about("A version. It goes before `after`."))


_RESUME = cast(Request, Request.from_dict({"Last-Event-ID": Whole(0, LAST_VERSION)})())


def _message(update: Update | None) -> bytes:
    if update is None:
        return b": still here\n\n"
    return b"id: %d\ndata: %b\n\n" % (update.game.version, msgspec.json.encode(update))


def _waiter(call: Call, cleanup: ExitStack) -> Waiter:
    waiter = call.house.waiters.add(call.caller.game_id)
    cleanup.callback(waiter.close)
    cleanup.callback(on_hangup(call.environ, waiter.dismiss))
    return waiter


@play.operation(
    "POST /v1/games/{id}/moves",
    "makeMove",
    Success(200, "The events since the version moved at.", UpdateSchema, examples.MOVED),
    body=MoveSchema,
    body_example={"kind": "draw_stock"},
    token="needed",
    errors=("stale_version", "game_not_running", "not_your_turn", "illegal_move"),
)
def move(call: Call) -> object:
    """Make a move

    Post any item of `legal_moves` as it is. Bots then play up to the next person's turn; if they need
    more than a quarter of a second, the answer leaves one on turn and the server plays on.

    A move with `version` is safe to resend: if your seat already made it, you get the events since.
    """
    return make_move(call.house, call.caller, call.body)


@play.operation(
    "GET /v1/games/{id}/events",
    "getEvents",
    Success(200, "The events after `after`: none, if the wait ran out.", UpdateSchema, examples.MOVED),
    query=EventsQuery,
    token="optional",
    errors=("unknown_version",),
)
def get_events(call: Call) -> object:
    """Get, or wait for, a game's events"""
    after, limit, seconds = call.query["after"], call.query["limit"], call.query["wait"]
    if not seconds:
        return catch_up(call.house, call.caller, after, limit)
    with ExitStack() as cleanup:
        return wait_for_events(call.house, call.caller, _waiter(call, cleanup), after, limit, seconds)


@play.operation(
    "GET /v1/games/{id}/stream",
    "streamEvents",
    Success(200, "Updates.", None, _message(examples.MOVED).decode(), "text/event-stream"),
    Success(204, "The game is over and you have all its events."),
    query=After,
    headers=ResumeHeader,
    token="optional",
    errors=("unknown_version",),
)
def stream_events(call: Call) -> Response:
    """Follow a game as Server-Sent Events

    Each message is an update, with `game.version` as its `id`. The first comes at once, and a comment
    every 15 seconds. The stream closes when the game is over; if it closes earlier, reconnect.

    A browser's `EventSource` cannot send a token, so a player reads this with `fetch`, or uses `getEvents`.
    """
    resume = _RESUME.read({"Last-Event-ID": call.environ.get("HTTP_LAST_EVENT_ID") or None})
    with ExitStack() as cleanup:
        waiter = _waiter(call, cleanup)
        first = catch_up(call.house, call.caller, resume.get("Last-Event-ID", call.query["after"]))
        if not is_last(first):
            waiter.take_a_place()
        elif not first.events:
            return Response(status=204)
        messages = map(_message, follow(call.house, call.caller, waiter, first))
        response = Response(messages, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})
        response.call_on_close(cleanup.pop_all().close)
        return response
