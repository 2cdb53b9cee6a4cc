"""The errors that every layer may raise."""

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


def invalid(field: str, detail: str) -> Refusal:
    return Refusal("invalid_request", f"{field}: {detail}", errors=[{"field": field, "detail": detail}])
