"""The errors that every layer may raise."""

from enum import StrEnum
from typing import Any


class Refusal(Exception):
    """A request that cannot be served. The API answers it as a problem document.

    `code` is one of those in api/extensions/problems.py, `detail` tells a person what to do, and `facts`
    become further fields of the document.
    """

    def __init__(self, code: str, detail: str, **facts: Any) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.facts = facts


class SetupError(Exception):
    """Something that the operator has to fix, said in one line."""


class FieldReason(StrEnum):
    """Why a field was refused. Clients translate by these words, so never change one."""

    REQUIRED = "required"
    UNKNOWN_FIELD = "unknown_field"
    WRONG_TYPE = "wrong_type"
    OUT_OF_RANGE = "out_of_range"
    WRONG_LENGTH = "wrong_length"
    UNKNOWN_WORD = "unknown_word"
    NOT_A_CARD = "not_a_card"
    NOT_AN_INVITE = "not_an_invite"
    FORBIDDEN_CHARACTERS = "forbidden_characters"
    DUPLICATE = "duplicate"
    NOT_ALLOWED = "not_allowed"
    NOT_ALLOWED_WORD = "not_allowed_word"
    INVALID = "invalid"


def invalid(field: str, reason: FieldReason, detail: str) -> Refusal:
    error = {"field": field, "reason": reason, "detail": detail}
    return Refusal("invalid_request", f"{field}: {detail}", errors=[error])
