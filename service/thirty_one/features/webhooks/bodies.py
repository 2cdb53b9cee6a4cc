"""From a webhook's stored body to what is sent, by its accounts as they are at that moment."""

from collections.abc import Iterator, Mapping
from typing import Any

from thirty_one.features.accounts.account import Account, Identity
from thirty_one.infra.settings import Settings

Body = dict[str, Any]


def account_ids_in(body: Body) -> list[str]:
    return [part[field] for part, field in _mentions(body)]


def bring_up_to_date(body: Body, accounts: Mapping[str, Account]) -> None:
    """Takes out the ids of accounts that were erased, and adds the sender's name, which is never stored here.

    Webhooks come in any order, so such an id could otherwise reach the backend after its `account_erased`.
    """
    for part, field in list(_mentions(body)):
        if part[field] not in accounts:
            del part[field]
    if sender := accounts.get(body["data"].get("from_account_id")):
        body["data"]["from_name"] = sender.name


def add_recipient(settings: Settings, body: Body, account: Account, identities: list[Identity]) -> None:
    """What the backend needs in order to reach the account that the webhook is for."""
    known = {"locale": account.locale}
    for oldest in identities[:1]:
        known |= {"subject": oldest.subject, "provider": settings.provider_name(oldest.issuer)}
    body["data"] |= {name: value for name, value in known.items() if value}


def _mentions(body: Body) -> Iterator[tuple[dict[str, Any], str]]:
    if body["type"] != "account_erased":
        for part in (body["data"], *body["data"].get("seats", ())):
            yield from ((part, field) for field in ("account_id", "from_account_id") if field in part)
