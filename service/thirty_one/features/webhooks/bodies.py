"""From a webhook's stored body to what is sent, by its accounts as they are at that moment."""

from collections.abc import Iterator, Mapping
from typing import Any

from thirty_one.features.accounts.account import Account

Body = dict[str, Any]


def account_ids_in(body: Body) -> list[str]:
    return [part[field] for part, field in _mentions(body)]


def bring_up_to_date(body: Body, accounts: Mapping[str, Account]) -> None:
    """Adds the subject, which is never stored here, and takes out the ids of accounts that were erased.

    Webhooks come in any order, so such an id could otherwise reach the backend after its `account_erased`.
    """
    for part, field in list(_mentions(body)):
        if part[field] not in accounts:
            del part[field]
    recipient = accounts.get(body["data"].get("account_id"))
    if recipient and recipient.subject is not None:
        body["data"]["subject"] = recipient.subject


def _mentions(body: Body) -> Iterator[tuple[dict[str, Any], str]]:
    if body["type"] != "account_erased":
        for part in (body["data"], *body["data"].get("seats", ())):
            yield from ((part, field) for field in ("account_id", "from_account_id") if field in part)
