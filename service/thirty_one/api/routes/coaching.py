"""Hints and reviews."""

from thirty_one.api.call import Call
from thirty_one.api.describe import Success
from thirty_one.api.fields import Request, Whole, about
from thirty_one.api.resource import Resource
from thirty_one.api.schemas.answer import Answer, many, number, one, text, whole
from thirty_one.api.schemas.move import MoveSchema
from thirty_one.game.moves import Move
from thirty_one.tables.coaching import Decision, Review, hint, review

coaching = Resource("coaching", "Learn from the Advanced bot. It uses only what your seat knew.")

_CHANCE = "From 0 to 1: the chance of a good round (the point, or no life lost)"
_TAKE, _DRAW, _KNOCK = (Move(kind, version=4) for kind in ("draw_upcard", "draw_stock", "knock"))


class AdviceSchema(Answer):
    """A legal move, and how good it is."""

    move = one(MoveSchema, always=True)
    chance = number(f"{_CHANCE}.", always=True)


class HintSchema(Answer):
    """What the Advanced bot thinks of your turn."""

    moves = many(AdviceSchema, "Every legal move, best first.", always=True)


class DecisionSchema(Answer):
    """A move that you made, beside the best one."""

    version = whole("Look at the game `at` this version to see what you saw.", always=True)
    round = whole("Its number.", always=True)
    move = one(MoveSchema, always=True)
    chance = number(f"{_CHANCE} after your move.", always=True)
    best = one(MoveSchema, always=True)
    best_chance = number("The same after the best move.", always=True)
    given_away = number("The difference.", always=True)


class ReviewSchema(Answer):
    """A page of your decisions."""

    decisions = many(DecisionSchema, "In the order of play, without the clock's moves.", always=True)
    next = text("The `cursor` for the next page, if there is one.")


class ReviewQuery(Request):
    limit = Whole(1, 100, load_default=50, metadata=about("Decisions a page."))
    cursor = text("The `next` of the page before.")


@coaching.operation(
    "GET /v1/games/{id}/hint",
    "getHint",
    Success(
        200,
        "Your moves, best first.",
        HintSchema,
        {
            "moves": [
                {"move": move, "chance": chance}
                for move, chance in ((_TAKE, 0.9), (_DRAW, 0.7), (_KNOCK, 0.5))
            ]
        },
    ),
    token="needed",
    guard=lambda call: call.guards.spend("hints", call.environ),
    errors=("hints_off", "game_not_running", "not_your_turn", "rate_limited"),
)
def get_hint(call: Call) -> object:
    """Get a hint on your turn"""
    return hint(call.house, call.caller)


@coaching.operation(
    "GET /v1/games/{id}/review",
    "getReview",
    Success(200, "Your decisions.", ReviewSchema, Review([Decision(4, 1, _KNOCK, 0.5, _TAKE, 0.9, 0.4)])),
    query=ReviewQuery,
    token="needed",
    guard=lambda call: call.guards.spend("reviews and records", call.environ),
    errors=("game_not_over", "rate_limited"),
)
def get_review(call: Call) -> object:
    """Review your play once the game is over"""
    return review(call.house, call.caller, call.query["limit"], call.query.get("cursor"))
