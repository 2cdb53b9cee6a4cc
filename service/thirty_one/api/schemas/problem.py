"""Errors."""

from thirty_one.api.problems import CODES
from thirty_one.api.schemas.answer import Answer, many, text, whole
from thirty_one.api.schemas.move import MoveSchema


class FieldFaultSchema(Answer):
    """One wrong part of a request."""

    field = text("Its path, such as `rules.lives` or `opponents.0`.", always=True)
    detail = text("What to do about it.", always=True)


class ProblemSchema(Answer):
    """An RFC 9457 problem document. After a 4xx, nothing has changed."""

    title = text("The code, in words.", always=True)
    status = whole("The HTTP status.", always=True)
    code = text("For programs: " + ", ".join(f"`{code}`" for code in CODES) + ".", always=True)
    detail = text("For people: what to do.", always=True)
    errors = many(FieldFaultSchema, "With `invalid_request`.")
    legal_moves = many(MoveSchema, "With `illegal_move`.")
    game_id = text("With `already_started`: the game, to watch.")
    line = whole("With `malformed_json`.")
    column = whole("With `malformed_json`.")
    retry_after = whole("With `rate_limited`: seconds.")
    request_id = text("With `internal_error`.")
