"""How the game says no."""

from typing import Any


class Refusal(Exception):
    """`code` is for programs; `detail` tells a person what to do; `facts` go with them."""

    def __init__(self, code: str, detail: str, **facts: Any) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.facts = facts


def invalid(field: str, detail: str) -> Refusal:
    return Refusal("invalid_request", f"{field}: {detail}", errors=[{"field": field, "detail": detail}])
