"""Hints and reviews."""

from flask.views import MethodView
from gevent.event import Event

from thirty_one.api import examples
from thirty_one.api.coaching.schemas import HintSchema, ReviewQuery, ReviewSchema
from thirty_one.api.extensions import Blueprint, Seat, current_runtime, problems, rate_limited, requires
from thirty_one.api.extensions.disconnect import on_disconnect
from thirty_one.features.games.callers import SeatHolder
from thirty_one.features.games.coaching import Hint, Review, get_hint, get_review
from thirty_one.features.games.limits import HINTS, REVIEWS_AND_RECORDS

blp = Blueprint(
    "coaching",
    __name__,
    url_prefix="/v1",
    description="Learn from the Advanced bot. It uses only what your seat knew.",
)


@blp.route("/games/<id>/hint")
class GameHint(MethodView):
    @requires(Seat())
    @rate_limited(HINTS)
    @blp.doc(operationId="getHint")
    @blp.response(200, HintSchema, description="Your moves, best first.", example=examples.HINT)
    @problems("hints_off", "game_not_running", "not_your_turn")
    def get(self, caller: SeatHolder) -> Hint:
        """Get a hint on your turn"""
        return get_hint(current_runtime(), caller)


@blp.route("/games/<id>/review")
class GameReview(MethodView):
    @requires(Seat())
    @rate_limited(REVIEWS_AND_RECORDS)
    @blp.doc(operationId="getReview")
    @blp.arguments(ReviewQuery, location="query", as_kwargs=True)
    @blp.response(200, ReviewSchema, description="Your decisions.", example=examples.REVIEW)
    @problems("game_not_over")
    def get(self, caller: SeatHolder, limit: int, cursor: str | None = None) -> Review:
        """Review your play once the game is over

        A page takes about 2 seconds at most, so it may have fewer than `limit` decisions. Follow `next`.
        """
        gone = Event()
        with on_disconnect(gone.set):
            return get_review(current_runtime(), caller, limit, cursor, gone.is_set)
