from thirty_one.features.accounts.messages import AccountErased
from thirty_one.features.games.messages import GameRated, GameResult
from thirty_one.features.notifications.notification import Notified
from thirty_one.features.webhooks.delivery import deliver_webhooks
from thirty_one.features.webhooks.metrics import update_gauges
from thirty_one.features.webhooks.queue import queue_erasures, queue_notifications, queue_results
from thirty_one.infra.feature import Feature
from thirty_one.infra.jobs import Job
from thirty_one.infra.tables import AccountRows, Exempt, Table

FEATURE = Feature(
    name="webhooks",
    tables=(
        Table(
            "webhooks",
            ("id",),
            (AccountRows("account_id", Exempt("They are copies of its notifications.")),),
            other_ids=("id",),
            expired="queued_at < now() - interval '30 days'",
        ),
        Table("webhook_pauses"),
    ),
    jobs=(
        Job("deliver_webhooks", deliver_webhooks, pause=0.02),
        Job("webhook_metrics", update_gauges, pause=5),
    ),
    consumers={
        Notified: queue_notifications,
        GameResult: queue_results,
        GameRated: queue_results,
        AccountErased: queue_erasures,
    },
    consumes_if=lambda settings: settings.webhook_url is not None,
)
