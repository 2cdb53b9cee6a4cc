"""Putting webhooks in the queue. No stored body has a name or a subject, so erasure need not look there."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple

import msgspec

from thirty_one.features.accounts.messages import AccountCreated, AccountErased
from thirty_one.features.games.messages import GameResult
from thirty_one.features.notifications.notification import Notified
from thirty_one.features.reports.report import ReportFiled
from thirty_one.features.webhooks import storage
from thirty_one.features.webhooks.delivery import Deliveries
from thirty_one.infra.database import Transaction
from thirty_one.infra.runtime import Runtime

_RESULT_FIELDS = ("game_id", "variant", "dealing", "end_reason", "voided", "standings", "seats")
_REPORT_FIELDS = ("report_id", "reason", "account_id", "game_id", "seat")


class _Webhook(NamedTuple):
    type: str
    timestamp: datetime
    data: dict[str, Any]
    account_id: str | None = None


def queue_notifications(runtime: Runtime, transaction: Transaction, messages: list[Notified]) -> None:
    webhooks = (
        _Webhook(each.kind, each.at, msgspec.to_builtins(each) | {"account_id": account_id}, account_id)
        for message in messages
        for account_id, each in message.notifications
    )
    _queue(runtime, transaction, webhooks)


def queue_results(runtime: Runtime, transaction: Transaction, results: list[GameResult]) -> None:
    def data(result: GameResult) -> dict[str, Any]:
        return {name: value for name in _RESULT_FIELDS if (value := getattr(result, name))}

    final = (each for each in results if not each.awaits_rating)
    _queue(runtime, transaction, (_Webhook("game_result", each.at, data(each)) for each in final))


def queue_reports(runtime: Runtime, transaction: Transaction, reports: list[ReportFiled]) -> None:
    def data(report: ReportFiled) -> dict[str, Any]:
        return {name: value for name in _REPORT_FIELDS if (value := getattr(report, name)) is not None}

    _queue(runtime, transaction, (_Webhook("report_filed", each.at, data(each)) for each in reports))


def queue_new_accounts(runtime: Runtime, transaction: Transaction, created: list[AccountCreated]) -> None:
    webhooks = (
        _Webhook("account_created", each.at, {"account_id": each.account_id}, each.account_id)
        for each in created
    )
    _queue(runtime, transaction, webhooks)


def queue_erasures(runtime: Runtime, transaction: Transaction, erased: list[AccountErased]) -> None:
    webhooks = (_Webhook("account_erased", each.at, {"account_id": each.account_id}) for each in erased)
    _queue(runtime, transaction, webhooks)


def _queue(runtime: Runtime, transaction: Transaction, webhooks: Iterable[_Webhook]) -> None:
    if wanted := [each for each in webhooks if each.type in runtime.settings.webhook_types]:
        bodies = ({"type": each.type, "timestamp": each.timestamp, "data": each.data} for each in wanted)
        encoded = [msgspec.json.encode(body).decode() for body in bodies]
        storage.insert(transaction, [each.account_id for each in wanted], encoded)
        transaction.after_commit.append(runtime.singleton(Deliveries).has_work.set)
