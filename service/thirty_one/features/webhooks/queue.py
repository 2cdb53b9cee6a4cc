"""Putting webhooks in the queue. No stored body has a name or a subject, so erasure need not look here."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from thirty_one.features.accounts.messages import AccountErased
from thirty_one.features.games.matched_games import rating_changes_of
from thirty_one.features.games.messages import GameResult
from thirty_one.features.webhooks import storage
from thirty_one.features.webhooks.delivery import Deliveries
from thirty_one.infra.database import Transaction
from thirty_one.infra.runtime import Runtime


class _Webhook(NamedTuple):
    type: str
    timestamp: datetime
    data: dict[str, Any]
    account_id: str | None = None


def queue_notifications(
    runtime: Runtime, transaction: Transaction, notifications: Iterable[tuple[str, msgspec.Struct]]
) -> None:
    """Each with its account's id."""

    def webhook(account_id: str, notification: msgspec.Struct) -> _Webhook:
        data = msgspec.to_builtins(notification, builtin_types=[datetime]) | {"account_id": account_id}
        return _Webhook(data["kind"], data["at"], data, account_id)

    _queue(runtime, transaction, (webhook(*each) for each in notifications))


def queue_results(runtime: Runtime, transaction: Transaction, results: list[GameResult]) -> None:
    def webhook(result: GameResult) -> _Webhook:
        data = {"game_id": result.game_id, "variant": result.variant, "end_reason": result.end_reason}
        changes = rating_changes_of(transaction, result.game_id) if result.rated else {}
        ranked = [replace(each, rating_change=changes.get(each.seat)) for each in result.standings or ()]
        standings = {"standings": ranked} if ranked else {}
        return _Webhook("game_result", result.at, {**data, **standings, "seats": result.seats})

    _queue(runtime, transaction, map(webhook, results))


def queue_erasures(runtime: Runtime, transaction: Transaction, erased: list[AccountErased]) -> None:
    storage.delete_for_accounts(transaction, [each.account_id for each in erased])
    webhooks = (_Webhook("account_erased", each.at, {"account_id": each.account_id}) for each in erased)
    _queue(runtime, transaction, webhooks)


def resend_given_up(runtime: Runtime) -> int:
    """They keep their ids, and are retried for another day. Returns how many there were."""
    return storage.requeue_given_up(runtime.database)


def _queue(runtime: Runtime, transaction: Transaction, webhooks: Iterable[_Webhook]) -> None:
    if not runtime.settings.webhook_url:
        return
    if wanted := [each for each in webhooks if each.type in runtime.settings.webhook_types]:
        bodies = ({"type": each.type, "timestamp": each.timestamp, "data": each.data} for each in wanted)
        encoded = [msgspec.json.encode(body).decode() for body in bodies]
        storage.insert(transaction, [each.account_id for each in wanted], encoded)
        transaction.after_commit.append(runtime.singleton(Deliveries).has_work.set)
