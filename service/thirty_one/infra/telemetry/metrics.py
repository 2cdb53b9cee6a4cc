"""Prometheus metrics of requests, the pool and the outbox. A feature keeps its own metrics in its package.

Each worker writes its values to files of its own, and whichever answers /metrics adds them all up.
"""

from functools import cache, partial

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

_REQUESTS = Counter("thirty_one_requests", "Requests answered", ["method", "route", "status"])
_REQUEST_SECONDS = Histogram(
    "thirty_one_request_seconds",
    "Time to the start of the answer",
    ["method", "route"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5),
)
WAITERS = Gauge("thirty_one_waiters", "Open long polls and streams", multiprocess_mode="livesum")
POOL = Gauge("thirty_one_pool_connections", "Database connections", ["state"], multiprocess_mode="livesum")
POOL_QUEUE = Gauge("thirty_one_pool_queue", "Requests queued for a connection", multiprocess_mode="livesum")
# Every worker reads the same numbers from the database, so these are not added up.
_PER_CONSUMER = partial(Gauge, labelnames=["consumer"], multiprocess_mode="livemostrecent")
OUTBOX_BACKLOG = _PER_CONSUMER("thirty_one_outbox_backlog", "Messages that wait for a consumer")
OUTBOX_AGE = _PER_CONSUMER("thirty_one_outbox_age_seconds", "Of the oldest of them")
OUTBOX_SET_ASIDE = _PER_CONSUMER("thirty_one_outbox_set_aside", "Messages that keep failing")


def count_request(method: str, route: str, status: str, seconds: float) -> None:
    counter, timer = _series(method, route, status)
    counter.inc()
    timer.observe(seconds)


def exposition() -> bytes:
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


@cache
def _series(method: str, route: str, status: str) -> tuple[Counter, Histogram]:
    return _REQUESTS.labels(method, route, status), _REQUEST_SECONDS.labels(method, route)
