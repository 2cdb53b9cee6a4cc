"""Prometheus metrics of webhooks."""

from prometheus_client import Counter, Gauge

from thirty_one.features.webhooks.storage import backlog
from thirty_one.infra.runtime import Runtime

DELIVERED = Counter("thirty_one_webhooks_delivered", "Attempts that the receiver accepted")
FAILURES = Counter("thirty_one_webhook_failures", "Attempts that failed")
# Every worker reads the same numbers from the database, so these are not added up.
_BACKLOG = Gauge("thirty_one_webhook_backlog", "Still to be delivered", multiprocess_mode="livemostrecent")
_AGE = Gauge("thirty_one_webhook_age_seconds", "Of the oldest of them", multiprocess_mode="livemostrecent")
_GIVEN_UP = Gauge("thirty_one_webhooks_given_up", "Waiting for a resend", multiprocess_mode="livemostrecent")


def update_gauges(runtime: Runtime) -> None:
    if runtime.settings.webhook_url:
        now = backlog(runtime.database)
        _BACKLOG.set(now.pending)
        _AGE.set(now.oldest_seconds)
        _GIVEN_UP.set(now.given_up)
