"""From a JWT to what it proves, by PyJWT."""

import re
import time
from datetime import UTC, datetime
from typing import Any

import jwt

from thirty_one.errors import Refusal
from thirty_one.features.accounts.account import Jwt
from thirty_one.features.accounts.oidc import keys
from thirty_one.infra.providers import Provider
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.settings import Settings
from thirty_one.infra.tokens import hashed

# Only those with a private key: with a shared secret, whoever can check a token can also make one.
_ALGORITHMS = ("RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA")
_SUBJECT = re.compile("[^\0\ud800-\udfff]{1,255}")
_CLOCK_SKEW_SECONDS = 60  # for `iat` and `nbf` only
_REASONS: dict[type[jwt.PyJWTError], str] = {
    jwt.ExpiredSignatureError: "it has expired",
    jwt.ImmatureSignatureError: "it is not valid yet",
    jwt.InvalidAudienceError: "it is for another audience",
}


def verify_jwt(runtime: Runtime, token: str) -> Jwt:
    try:
        header = jwt.get_unverified_header(token)
        if header.get("alg") not in _ALGORITHMS:
            raise _refused("it is not signed with one of the provider's private keys")
        # The claims first, so that a token which is no good anyway causes no fetch.
        provider = _provider_of(runtime.settings, token)
        claims = _read_claims(provider, token)
        issued_at = datetime.fromtimestamp(float(claims["iat"]), UTC)
    except jwt.MissingRequiredClaimError as error:
        raise _refused(f"it has no `{error.claim}`") from None
    except jwt.PyJWTError as error:
        raise _refused(_REASONS.get(type(error), "it cannot be read")) from None
    except (ValueError, TypeError, OverflowError, OSError):  # a time that is no time
        raise _refused("it cannot be read") from None
    key = _signing_key(runtime, provider, token, header)
    if _is_anonymous(claims) and not runtime.settings.guests:
        raise Refusal("guests_off", "This server takes no guests, and this JWT is an anonymous user's.")
    return Jwt(provider, claims["sub"], hashed(token), issued_at, float(claims["exp"]), key)


def _is_anonymous(claims: dict[str, Any]) -> bool:
    """As Supabase and Firebase mark it."""
    match claims:
        case {"is_anonymous": True} | {"firebase": {"sign_in_provider": "anonymous"}}:
            return True
    return False


def _provider_of(settings: Settings, token: str) -> Provider:
    """The issuer alone decides whose keys and audience count, so no provider can sign for another."""
    iss = jwt.decode(token, options={"verify_signature": False, "require": ["iss"]})["iss"]
    for provider in settings.providers:
        if provider.is_named_by(iss):
            return provider
    raise _refused("its issuer is none of this server's providers")


def _read_claims(provider: Provider, token: str) -> dict[str, Any]:
    claims = jwt.decode(
        token,
        audience=provider.audience,
        leeway=_CLOCK_SKEW_SECONDS,
        options={
            "verify_signature": False,  # `_signing_key` does that
            "require": ["aud", "sub", "iat", "exp"],
            "verify_aud": True,
            "verify_iat": True,
            "verify_nbf": True,
            "verify_exp": True,
        },
    )
    if float(claims["exp"]) <= time.time():  # PyJWT's leeway would apply to this too
        raise jwt.ExpiredSignatureError
    if not (isinstance(claims["sub"], str) and _SUBJECT.fullmatch(claims["sub"])):
        raise _refused("its `sub` is not text of 1 to 255 characters")
    if "events" in claims:  # as a back-channel logout token has, and any other security event
        raise _refused("it reports an event, such as a logout, and signs nobody in")
    return claims


def _signing_key(runtime: Runtime, provider: Provider, token: str, header: dict[str, Any]) -> keys.Jwk:
    key_id, is_known = header.get("kid"), False
    for get_keys in (keys.known_keys, keys.stored_keys, keys.fresh_keys):
        try:
            candidates = [key for key in get_keys(runtime, provider) if key_id in (None, key.get("kid"))]
        except keys.ProviderDown:
            if is_known:  # the signature is simply wrong
                break
            raise
        for key in candidates:
            if _is_signed_by(token, header["alg"], key):
                return key
        is_known = key_id is not None and bool(candidates)
    raise _refused("it is not signed with one of the provider's keys")


def _is_signed_by(token: str, algorithm: str, key: keys.Jwk) -> bool:
    if key.get("use", "sig") != "sig" or key.get("alg", algorithm) != algorithm:
        return False
    if "d" in key:  # its private part was published, so anyone could have signed
        return False
    try:
        jwt.PyJWS().decode(token, jwt.PyJWK(key, algorithm).key, [algorithm])
    except (jwt.PyJWTError, ValueError, TypeError, KeyError):  # also a key that is malformed
        return False
    return True


def _refused(reason: str) -> Refusal:
    return Refusal("bad_token", f"This JWT is refused: {reason}. Get a new one from the sign-in provider.")
