"""An account, as it is stored."""

import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from thirty_one.errors import Refusal


@dataclass(frozen=True)
class Account:
    id: str
    name: str
    created_at: datetime
    subject: str | None  # None for a guest
    not_before: datetime | None  # JWTs issued until then were revoked, or belong to an erased account
    kept_jwt_hash: bytes | None  # of the one JWT that `not_before` spares
    token_epoch: int
    first_valid_epoch: int  # this server's tokens of earlier epochs were revoked
    banned: bool


class Jwt(NamedTuple):
    """What is remembered of one that has been verified."""

    hash: bytes
    issued_at: datetime
    expires_at: float  # as `time.time()`
    key: dict[str, Any]  # that signed it


def made_up_name(word: str) -> str:
    """For an account that was given none. The number tells two of them at one table apart."""
    return f"{word} {1000 + secrets.randbelow(9000)}"


def no_such_account() -> Refusal:
    return Refusal("not_found", "There is no account with this id.")
