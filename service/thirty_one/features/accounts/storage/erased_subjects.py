"""What is kept of an erased account's identities: a keyed hash of each."""

import hmac
from datetime import datetime
from typing import NamedTuple

from thirty_one.features.accounts.account import Account, Ban, Identity
from thirty_one.features.accounts.storage.accounts import IS_BANNED
from thirty_one.infra.database import Transaction


class Erasure(NamedTuple):
    at: datetime
    ban: Ban | None


def lock(transaction: Transaction, identity: Identity) -> bytes:
    """Held by whoever gives the identity to an account, or erases it. Take it after the account's lock.

    Returns the hash that the other functions here take.
    """
    [(key,)] = transaction.rows("SELECT key FROM erasure_key")
    its_hash = hmac.digest(key, " ".join(identity).encode(), "sha256")  # an issuer has no space
    transaction.rows("SELECT true FROM pg_advisory_xact_lock(%s)", (int.from_bytes(its_hash[:7]),))
    return its_hash


def find(transaction: Transaction, its_hash: bytes) -> Erasure | None:
    query = f"SELECT erased_at, {IS_BANNED}, banned_until FROM erased_subjects WHERE hash = %s"
    for at, banned, until in transaction.rows(query, (its_hash,)):
        return Erasure(at, Ban(until=until) if banned else None)
    return None


def remember(transaction: Transaction, its_hash: bytes, account: Account, issued_at: datetime | None) -> None:
    """`issued_at` is that of the JWT that asks for the erasure. The provider's clock may be ahead of ours."""
    transaction.rows(
        """INSERT INTO erased_subjects AS old (hash, erased_at, banned, banned_until)
           VALUES (%s, greatest(now(), %s, %s), %s, %s)
           ON CONFLICT (hash) DO UPDATE SET erased_at = greatest(old.erased_at, excluded.erased_at),
               banned = excluded.banned, banned_until = excluded.banned_until""",
        (its_hash, issued_at, account.not_before, account.banned, account.banned_until),
    )


def hand_over(transaction: Transaction, its_hash: bytes, account_id: str) -> None:
    """The account that now has the identity goes on refusing its older JWTs."""
    transaction.rows(
        """WITH erased AS (DELETE FROM erased_subjects WHERE hash = %s RETURNING erased_at)
           UPDATE accounts SET not_before = greatest(not_before, erased_at)
           FROM erased WHERE id = %s::uuid""",
        (its_hash, account_id),
    )
