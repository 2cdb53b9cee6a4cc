"""Whether an account may be invited."""

import math
from typing import NamedTuple

from thirty_one.errors import FieldReason, Refusal, invalid
from thirty_one.features.accounts.account import Account
from thirty_one.features.accounts.directory import find_accounts
from thirty_one.features.accounts.signed_in import SignedIn
from thirty_one.features.blocks.checks import blocked_pairs
from thirty_one.features.games.lobby import is_waiting_for
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.unit_of_work import Statement

MOST_FROM_ONE = 3  # in a day
MOST_FROM_ALL = 20
_OPEN_RETRY_SECONDS = 60  # an open invitation may be accepted at any moment

_LAST_NUMBER = "SELECT coalesce(max(number), 0) FROM invitations WHERE account_id = %s::uuid"
_INSERT = """INSERT INTO invitations (account_id, number, game_id, from_account_id, held_back)
             VALUES (%s::uuid, %s, %s::uuid, %s::uuid, %s)"""


class _Received(NamedTuple):
    game_id: str
    seconds_left: float  # until it no longer counts


def invite(runtime: Runtime, host_id: str, invited: tuple[str, ...], game_id: str) -> list[Statement]:
    """To commit with the game. They conflict if another invitation to one of them gets in first."""
    accounts, statements = find_accounts(runtime.database, invited), []
    blocked = blocked_pairs(runtime.database, ((host_id, each) for each in invited))
    # In one order for all hosts, so that two of them cannot deadlock.
    for place, account_id in sorted(enumerate(invited), key=lambda each: each[1]):
        if account_id not in accounts:
            raise invalid(f"invited.{place}", FieldReason.NOT_ALLOWED, "There is no account with this id.")
        [(last_number,)] = runtime.database.rows(_LAST_NUMBER, (account_id,))
        if runtime.settings.rate_limits:
            _check_limits(runtime, host_id, account_id)
        held_back = (host_id, account_id) in blocked or not takes_invitations(accounts[account_id])
        values = account_id, last_number + 1, game_id, host_id, held_back
        statements.append(SignedIn(accounts[account_id]).lock_statement())
        statements.append(Statement(_INSERT, values, duplicate_is_conflict=True))
    return statements


def takes_invitations(account: Account) -> bool:
    """From a stranger."""
    return account.invitations_from == "anyone"


def _of_the_last_day(runtime: Runtime, account_id: str, condition: str, *values: str) -> list[_Received]:
    """Newest first."""
    query = f"""SELECT game_id::text, 86400 - date_part('epoch', now() - at) FROM invitations
                WHERE account_id = %s::uuid AND {condition} ORDER BY number DESC LIMIT {MOST_FROM_ALL}"""
    return [_Received(*row) for row in runtime.database.rows(query, (account_id, *values)) if row[1] > 0]


def _check_limits(runtime: Runtime, host_id: str, account_id: str) -> None:
    today = _of_the_last_day(runtime, account_id, "NOT held_back")
    from_host = _of_the_last_day(runtime, account_id, "from_account_id = %s::uuid", host_id)
    if len(from_host) >= MOST_FROM_ONE:
        why, seconds = f"has had {MOST_FROM_ONE} invitations from you in a day", from_host[-1].seconds_left
    elif len(today) >= MOST_FROM_ALL:
        why, seconds = f"has had {MOST_FROM_ALL} invitations in a day", today[-1].seconds_left
    elif any(is_waiting_for(runtime, each.game_id, account_id) for each in from_host):
        why, seconds = "still has an open invitation from you. Leave that game first", _OPEN_RETRY_SECONDS
    else:
        return
    detail = (
        f"Account {account_id} {why}. You can also create the game without inviting, and share its invite."
    )
    raise Refusal("rate_limited", detail, retry_after=math.ceil(seconds))
