"""Tokens, invites and seeds: all the service's randomness, and what it derives from keys."""

import hashlib
import hmac
import secrets
from base64 import urlsafe_b64encode

INVITE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
INVITE_LENGTH = 10


def new_seed() -> str:
    return secrets.token_hex(32)


def new_invite() -> str:
    return "".join(secrets.choice(INVITE_ALPHABET) for _ in range(INVITE_LENGTH))


def new_token() -> str:
    return _as_token(secrets.token_bytes(32))


def derived_token(secret: str, salt: bytes) -> str:
    """Lets a repeated request get its token back although no token is stored."""
    return _as_token(hmac.digest(secret.encode(), b"token:" + salt, "sha256"))


def hashed(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()


def _as_token(raw: bytes) -> str:
    return "t31_" + urlsafe_b64encode(raw).decode().rstrip("=")  # so that none starts like a command's flag
