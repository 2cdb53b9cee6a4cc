"""Adding a way to sign in to an account, and removing one."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from thirty_one.errors import FieldReason, Refusal
from thirty_one.features.accounts import ownership
from thirty_one.features.accounts.account import Account, Banned, Jwt
from thirty_one.features.accounts.cleanup import changing_tokens
from thirty_one.features.accounts.oidc.verification import verify_jwt
from thirty_one.features.accounts.signed_in import OutdatedJwt, SignedIn
from thirty_one.features.accounts.storage import accounts, erased_subjects, identities, link_codes, sessions
from thirty_one.infra.database import Transaction
from thirty_one.infra.runtime import Runtime


def add_identity(runtime: Runtime, caller: SignedIn, id_token: str) -> Account:
    with _about_the_id_token():
        jwt = verify_jwt(runtime, id_token)
    with runtime.database.transaction() as transaction:
        account = caller.lock_for_update(transaction)
        its_hash = erased_subjects.lock(transaction, jwt.identity)
        with _about_the_id_token():
            SignedIn(account, jwt=jwt).checked()
            _check_erasure(transaction, its_hash, jwt)
        if holder := accounts.find_by_identity(transaction, jwt.identity):
            if holder.id == account.id:
                return account
            detail = "Another account has this identity. Sign in to that one: accounts are never merged."
            raise Refusal("identity_taken", detail)
        if jwt.provider.name in ownership.usable_identities(runtime.settings, transaction, account.id):
            detail = f"Your account has another identity of `{jwt.provider.name}`. Remove that one first."
            raise Refusal("provider_linked", detail)
        proved_at = ownership.proved_at(runtime.settings, transaction, caller)
        ownership.check_may_add_identity(transaction, account.id, proved_at)
        identities.insert(transaction, account.id, jwt.identity)
        erased_subjects.hand_over(transaction, its_hash, account.id)
        return account


def remove_identity(runtime: Runtime, caller: SignedIn, provider: str, id_token: str) -> None:
    """One that the account does not have counts as removed."""
    if provider not in (each.name for each in runtime.settings.providers):
        raise Refusal("not_found", "This server has no such provider. `GET /v1/server` lists them.")
    with _about_the_id_token():
        jwt = verify_jwt(runtime, id_token)
    with changing_tokens(runtime) as (transaction, raise_epoch):
        account = caller.lock_for_update(transaction)
        held = ownership.usable_identities(runtime.settings, transaction, account.id)
        if provider not in held:
            return
        with _about_the_id_token():
            SignedIn(account, jwt=jwt).checked()
        if len(held) == 1:
            raise Refusal("last_identity", "This is your only way to sign in. Add another first.")
        proof = ownership.proof_in(runtime.settings, transaction, account.id, jwt)
        if proof is None or proof < datetime.now(UTC) - ownership.GRACE:
            raise ownership.sign_in_again("For an `id_token` that may remove an identity")
        ownership.note_removal(transaction, caller, proof)
        identities.delete(transaction, held[provider])
        sessions.delete_opened_by(transaction, account.id, held[provider].issuer)
        link_codes.delete_all(transaction, account.id)
        raise_epoch(account.id)
        accounts.revoke_own_tokens(transaction, account.id, sessions_too=False)


def _check_erasure(transaction: Transaction, its_hash: bytes, jwt: Jwt) -> None:
    if erasure := erased_subjects.find(transaction, its_hash):
        if jwt.issued_at <= erasure.at:
            raise OutdatedJwt
        if erasure.ban:
            raise Banned(erasure.ban)


@contextmanager
def _about_the_id_token() -> Iterator[None]:
    """An app that took such a refusal to be about its own token would drop that, and a guest has no other."""
    try:
        yield
    except Refusal as refusal:
        refusal.facts["errors"] = [
            {"field": "id_token", "reason": FieldReason.INVALID, "detail": refusal.detail}
        ]
        raise
