"""From an account token to its account."""

import re
from contextlib import suppress

from thirty_one.engine.names import LONGEST_NAME, clean_name
from thirty_one.errors import Refusal
from thirty_one.features.accounts.account import Account, made_up_name
from thirty_one.features.accounts.oidc.verification import Claims, verify_jwt
from thirty_one.features.accounts.signed_in import SignedIn, check_usable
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
    claims, key = verify_jwt(runtime, token)
    account = check_usable(_account_for(runtime, claims), allow_banned)
    return SignedIn(account, jwt_issued_at=claims.issued_at, jwt_key=key, expires_at=claims.expires_at)


def _account_for(runtime: Runtime, claims: Claims) -> Account:
    database, issuer = runtime.database, runtime.settings.oidc_issuer or ""
    account = accounts.find_by_subject(database, issuer, claims.subject)
    if account is None:
        its_hash = subject_hash(database, issuer, claims.subject)
        accounts.insert_for_subject(
            database, issuer, claims.subject, its_hash, _name(claims), claims.issued_at
        )
        account = accounts.find_by_subject(database, issuer, claims.subject)
    if account is None or (account.not_before and claims.issued_at <= account.not_before):
        raise Refusal("bad_token", "This JWT is from before its account was erased. A new one starts afresh.")
    return account


def _name(claims: Claims) -> str:
    if isinstance(claims.name, str):
        with suppress(ValueError):
            if len(name := clean_name(claims.name)) <= LONGEST_NAME:
                return name
    return made_up_name("Player")


def _what_is_wrong(token: str) -> str:
    if _JWT.fullmatch(token):
        return "This looks like a JWT, but this server has no sign-in provider. Send a guest's token."
    return "This is not an account's token. Send the one that came with your account, not with a seat."
