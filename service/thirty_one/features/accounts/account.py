"""An account, as it is stored."""

import secrets
from dataclasses import dataclass
from datetime import datetime

from thirty_one.errors import Refusal


@dataclass(frozen=True)
class Account:
    id: str
    name: str
    created_at: datetime
    subject: str | None  # None for a guest
    not_before: datetime | None  # JWTs issued until then belong to an earlier account, which was erased
    token_epoch: int
    banned: bool


def made_up_name(word: str) -> str:
    """For an account that was given none. The number tells two of them at one table apart."""
    return f"{word} {1000 + secrets.randbelow(9000)}"


def no_such_account() -> Refusal:
    return Refusal("not_found", "There is no account with this id.")
