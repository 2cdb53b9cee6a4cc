"""What is kept of an erased account that signed in with the provider: a keyed hash of its subject."""

import hmac
from datetime import datetime

from thirty_one.infra.database import Queryable, Transaction


def subject_hash(database: Queryable, issuer: str, subject: str) -> bytes:
    [(key,)] = database.rows("SELECT key FROM erasure_key")
    return hmac.digest(key, f"{issuer} {subject}".encode(), "sha256")  # an issuer has no space


def remember(transaction: Transaction, account_id: str, issued_at: datetime | None) -> None:
    """`issued_at` is that of the JWT that asks for the erasure. The provider's clock may be ahead of ours."""
    query = (
        "SELECT issuer, subject, not_before, banned FROM accounts WHERE id = %s::uuid AND subject IS NOT NULL"
    )
    for issuer, subject, not_before, banned in transaction.rows(query, (account_id,)):
        transaction.rows(
            """INSERT INTO erased_subjects (hash, erased_at, banned) VALUES (%s, greatest(now(), %s, %s), %s)
               ON CONFLICT (hash) DO UPDATE
               SET erased_at = greatest(erased_subjects.erased_at, excluded.erased_at),
                   banned = excluded.banned""",
            (subject_hash(transaction, issuer, subject), issued_at, not_before, banned),
        )
