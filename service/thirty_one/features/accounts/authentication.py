"""From an account token to its account."""

import re

from thirty_one.errors import Refusal
from thirty_one.features.accounts.creating import find_or_create
from thirty_one.features.accounts.oidc.verification import verify_jwt
from thirty_one.features.accounts.signed_in import SignedIn, check_usable
from thirty_one.features.accounts.storage import accounts, sessions
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.settings import Settings
from thirty_one.infra.tokens import hashed

SESSION_PREFIX = "t31a_"

# Three parts in base64, of which the first begins with `{`.
_JWT = re.compile(r"e[w-z][\w=-]+\.[\w=-]+\.[\w=-]*", re.ASCII)


def is_account_token(settings: Settings, token: str) -> bool:
    """By its looks alone."""
    return token.startswith(SESSION_PREFIX) or bool(settings.providers and _JWT.fullmatch(token))


def sign_in(runtime: Runtime, token: str, allow_banned: bool = False) -> SignedIn:
    """The first JWT of a new identity makes its account."""
    if not is_account_token(runtime.settings, token):
        raise Refusal("bad_token", _what_is_wrong(token))
    if not token.startswith(SESSION_PREFIX):
        jwt = verify_jwt(runtime, token)
        return SignedIn(find_or_create(runtime, jwt), jwt=jwt).checked(allow_banned)
    token_hash = hashed(token)
    found, is_first_use_today = accounts.find_by_session(runtime.database, token_hash)
    if is_first_use_today:
        sessions.note_use(runtime.database, token_hash)
    return SignedIn(check_usable(found, allow_banned), session_hash=token_hash)


def _what_is_wrong(token: str) -> str:
    if _JWT.fullmatch(token):
        return "This looks like a JWT, but this server has no sign-in provider. Send a guest's token."
    return "This is not an account's token. Send the one that came with your account, not with a seat."
