"""Bearer tokens, and the short codes that people type."""

import hashlib
import hmac
import secrets
from base64 import urlsafe_b64encode

CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
CODE_LENGTH = 10
# A prefix tells the kinds of token apart, and keeps a token from starting like a command's flag.
DEFAULT_PREFIX = "t31_"


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def new_token(prefix: str = DEFAULT_PREFIX) -> str:
    return prefix + _as_text(secrets.token_bytes(32))


def derived_token(secret: str, salt: bytes, prefix: str = DEFAULT_PREFIX) -> str:
    """Lets a repeated request get its token back although no token is stored."""
    return prefix + _as_text(hmac.digest(secret.encode(), b"token:" + salt, "sha256"))


def hashed(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()


def _as_text(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")
