"""From an account token to its account."""

import re

from thirty_one.errors import Refusal
from thirty_one.features.accounts.account import made_up_name
from thirty_one.features.accounts.oidc.verification import verify_jwt
from thirty_one.features.accounts.signed_in import OutdatedJwt, SignedIn, check_usable
from thirty_one.features.accounts.storage import accounts
from thirty_one.features.accounts.storage.erased_subjects import subject_hash
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.settings import Settings
from thirty_one.infra.tokens import hashed

GUEST_TOKEN_PREFIX = "t31a_"

# Three parts in base64, of which the first begins with `{`.
_JWT = re.compile(r"e[w-z][\w=-]+\.[\w=-]+\.[\w=-]*", re.ASCII)


def is_account_token(settings: Settings, token: str) -> bool:
    """By its looks alone."""
    return token.startswith(GUEST_TOKEN_PREFIX) or bool(settings.oidc_issuer and _JWT.fullmatch(token))


def sign_in(runtime: Runtime, token: str, allow_banned: bool = False) -> SignedIn:
    """The first JWT of a new subject makes its account."""
    if not is_account_token(runtime.settings, token):
        raise Refusal("bad_token", _what_is_wrong(token))
    if token.startswith(GUEST_TOKEN_PREFIX):
        found = accounts.find_by_guest_token(runtime.database, hashed(token))
        return SignedIn(check_usable(found, allow_banned), guest_token_hash=hashed(token))
    subject, jwt = verify_jwt(runtime, token)
    database, issuer = runtime.database, runtime.settings.oidc_issuer or ""
    if (account := accounts.find_by_subject(database, issuer, subject)) is None:
        # No claim becomes its name: providers put an email address or a real name there.
        its_hash, name = subject_hash(database, issuer, subject), made_up_name("Player")
        accounts.insert_for_subject(database, issuer, subject, its_hash, name, jwt.issued_at)
        if (account := accounts.find_by_subject(database, issuer, subject)) is None:
            raise OutdatedJwt
    return SignedIn(account, jwt=jwt).checked(allow_banned)


def _what_is_wrong(token: str) -> str:
    if _JWT.fullmatch(token):
        return "This looks like a JWT, but this server has no sign-in provider. Send a guest's token."
    return "This is not an account's token. Send the one that came with your account, not with a seat."
