"""Who wins when an account's owner and somebody with a lost phone turn each other out.

The owner is whoever can still get a new JWT of the account's oldest identity. Any device may turn others out,
but doing so again and again must not keep the owner away. So for a while after the first time, a newer
sign-in of the owner's can be ended only by another. Call all of this with the account locked.
"""

from datetime import UTC, datetime, timedelta

from thirty_one.errors import Refusal
from thirty_one.features.accounts.account import Account, Identity, Jwt
from thirty_one.features.accounts.signed_in import SignedIn
from thirty_one.features.accounts.storage import identities
from thirty_one.infra.database import Queryable, Transaction
from thirty_one.infra.settings import Settings

GRACE = timedelta(minutes=10)

_NEVER = datetime.min.replace(tzinfo=UTC)


def usable_identities(settings: Settings, database: Queryable, account_id: str) -> dict[str, Identity]:
    """By provider, oldest first. One whose provider is no longer set is kept, but counts for nothing."""
    stored = identities.of_accounts(database, [account_id])[account_id]
    return {name: each for each in stored if (name := settings.provider_name(each.issuer))}


def proof_in(settings: Settings, database: Queryable, account_id: str, jwt: Jwt) -> datetime | None:
    """When the JWT was issued, if it is the owner's."""
    oldest = next(iter(usable_identities(settings, database, account_id).values()), None)
    return jwt.issued_at if jwt.identity == oldest else None


def proved_at(settings: Settings, transaction: Transaction, caller: SignedIn) -> datetime:
    """The latest time at which the caller is known to have been the owner."""
    if caller.jwt:
        return proof_in(settings, transaction, caller.id, caller.jwt) or _NEVER
    [(at,)] = transaction.rows("SELECT proved_at FROM guest_tokens WHERE hash = %s", (caller.session_hash,))
    return at or _NEVER


def check_may_turn_out(
    transaction: Transaction, account_id: str, proved_at: datetime, session_hash: bytes | None = None
) -> None:
    """That session, or else all of them."""
    values = {"id": account_id, "grace": GRACE, "proved_at": proved_at, "hash": session_hash}
    transaction.rows(
        """UPDATE accounts SET contested_at = now()
           WHERE id = %(id)s::uuid AND (contested_at > now() - %(grace)s) IS NOT TRUE""",
        values,
    )
    if transaction.rows(
        """SELECT true FROM accounts JOIN guest_tokens ON account_id = accounts.id
           WHERE accounts.id = %(id)s::uuid AND %(proved_at)s <= contested_at AND proved_at > contested_at
             AND contested_at < now() AND hash = coalesce(%(hash)s, hash) LIMIT 1""",
        values,
    ):
        raise sign_in_again("A device has signed in since you last turned one out. To end that one")


def may_revoke_new_jwts(account: Account, proved_at: datetime) -> bool:
    """Those issued since the last lock-out."""
    last = account.not_before
    return last is None or proved_at > last or last < datetime.now(UTC) - GRACE


def note_removal(transaction: Transaction, caller: SignedIn, proof: datetime) -> None:
    query = "UPDATE accounts SET removal_proved_at = greatest(removal_proved_at, %s) WHERE id = %s::uuid"
    transaction.rows(query, (proof, caller.id))
    query = "UPDATE guest_tokens SET proved_at = greatest(proved_at, %s) WHERE hash = %s"
    transaction.rows(query, (proof, caller.session_hash))


def check_may_add_identity(transaction: Transaction, account_id: str, proved_at: datetime) -> None:
    """Or a lost phone could put a stranger's identity back, between its removal and the lock-out."""
    query = "SELECT true FROM accounts WHERE id = %s::uuid AND removal_proved_at > %s"
    if transaction.rows(query, (account_id, proved_at)):
        raise sign_in_again("An identity was removed since this device signed in. To add one")


def sign_in_again(why: str) -> Refusal:
    return Refusal("sign_in_again", f"{why}, sign in again with the first provider in your `identities`.")
