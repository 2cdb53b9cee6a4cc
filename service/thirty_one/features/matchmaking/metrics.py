"""Prometheus metrics of quick match."""

from prometheus_client import Gauge, Histogram

from thirty_one.features.matchmaking.storage.tickets import count_searching
from thirty_one.infra.runtime import Runtime

WAIT_SECONDS = Histogram(
    "thirty_one_match_wait_seconds",
    "How long a ticket searched before it was matched",
    buckets=(0.25, 0.5, 1, 2.5, 5, 11, 30, 60, 300),
)
# Every worker reads the same number from the database, so it is not added up.
_SEARCHING = Gauge(
    "thirty_one_tickets_searching", "Tickets of quick match", multiprocess_mode="livemostrecent"
)


def update_gauges(runtime: Runtime) -> None:
    _SEARCHING.set(count_searching(runtime.database))
