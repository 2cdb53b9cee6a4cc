"""Working through one feature's queue.

One process at a time calls the feature's handlers and deletes the rows, in one transaction. So what a handler
writes there happens exactly once, and in order. A message that fails holds up the rest of its queue while it
is tried again. If it keeps failing it is set aside: the rest go on, and it is tried less and less often.
"""

import logging
from collections import defaultdict
from functools import partial
from itertools import groupby, takewhile
from typing import NamedTuple

import msgspec
from gevent.event import Event

from thirty_one.infra.batches import in_batches
from thirty_one.infra.database import Transaction
from thirty_one.infra.feature import Feature
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.telemetry import metrics

logger = logging.getLogger(__name__)

_BATCH = 200
_SET_ASIDE_AFTER = 4  # failures, which take about 4 seconds
_LONGEST_PAUSE_SECONDS = 300

_IS_SET_ASIDE = f"failures >= {_SET_ASIDE_AFTER}"
IS_DUE = f"(NOT {_IS_SET_ASIDE} OR retry_at <= now())"


class Consumers:
    """This process's."""

    def __init__(self) -> None:
        self.has_work = defaultdict[str, Event](Event)
        self.are_subscribed = False


class _Queued(NamedTuple):
    id: int
    topic: str
    body: str
    failures: int
    is_resting: bool


def consume(runtime: Runtime, feature: Feature) -> None:
    """The background job. It runs for as long as there are messages to try."""
    has_work = runtime.singleton(Consumers).has_work[feature.name]
    has_work.wait()
    has_work.clear()
    may_have_more = True
    while may_have_more:
        batch: list[_Queued] = []
        try:
            with runtime.database.transaction() as transaction:
                lock = "SELECT pg_try_advisory_xact_lock(hashtextextended('thirty_one.consumer.' || %s, 0))"
                if transaction.rows(lock, (feature.name,)) != [(True,)]:
                    has_work.set()  # its holder may have begun before our rows were committed
                    return
                if batch := _next_batch(transaction, feature):
                    _handle(runtime, transaction, feature, batch)
        except Exception:
            if batch:
                _record_failure(runtime, feature, batch)
            raise
        may_have_more = bool(batch) and (len(batch) == _BATCH or batch[0].failures > 0)


def retry_set_aside(runtime: Runtime) -> int:
    """Has the servers try them now. Returns how many there are."""
    where = f"{_IS_SET_ASIDE} AND retry_at > now()"
    sum(in_batches(runtime.database, "consumer_queues", ("consumer", "id"), where, (), "retry_at = now()"))
    count: int = runtime.database.rows(f"SELECT count(*) FROM consumer_queues WHERE {_IS_SET_ASIDE}")[0][0]
    return count


def update_metrics(runtime: Runtime) -> None:
    """A message that is still in the outbox counts for each feature that will get it."""
    rows = runtime.database.rows(
        f"""SELECT consumer, count(*) FILTER (WHERE NOT {_IS_SET_ASIDE}),
                   date_part('epoch', now() - min(created_at) FILTER (WHERE NOT {_IS_SET_ASIDE})),
                   count(*) FILTER (WHERE {_IS_SET_ASIDE})
            FROM (SELECT consumer, created_at, failures FROM consumer_queues UNION ALL
                  SELECT consumer, created_at, 0 FROM outbox JOIN subscriptions USING (topic)) AS messages
            GROUP BY consumer"""
    )
    by_name = {name: numbers for name, *numbers in rows}
    gauges = metrics.OUTBOX_BACKLOG, metrics.OUTBOX_AGE, metrics.OUTBOX_SET_ASIDE
    for feature in runtime.consumers:
        for gauge, number in zip(gauges, by_name.get(feature.name, (0, 0, 0)), strict=True):
            gauge.labels(feature.name).set(number or 0)


def _next_batch(transaction: Transaction, feature: Feature) -> list[_Queued]:
    """Those that were set aside come last. One that has failed is tried alone, as it may be the cause."""
    query = """SELECT id, topic, body, failures, retry_at > now() FROM consumer_queues
               WHERE consumer = %s AND topic = ANY (%s) AND {} ORDER BY id LIMIT {}"""
    values = feature.name, [kind.__struct_config__.tag for kind in feature.consumers]
    rows = transaction.rows(query.format(f"NOT {_IS_SET_ASIDE}", _BATCH), values)
    queued = [_Queued(*row) for row in rows or transaction.rows(query.format(IS_DUE, 1), values)]
    if queued and queued[0].failures:
        return [] if queued[0].is_resting else queued[:1]
    return list(takewhile(lambda each: not each.failures, queued))


def _handle(runtime: Runtime, transaction: Transaction, feature: Feature, batch: list[_Queued]) -> None:
    classes = {kind.__struct_config__.tag: kind for kind in feature.consumers}
    for kind, alike in groupby(batch, lambda each: classes[each.topic]):
        decode = partial(msgspec.json.decode, type=kind)
        feature.consumers[kind](runtime, transaction, [decode(each.body) for each in alike])
    query = "DELETE FROM consumer_queues WHERE consumer = %s AND id = ANY (%s::bigint[])"
    transaction.rows(query, (feature.name, [each.id for each in batch]))


def _record_failure(runtime: Runtime, feature: Feature, batch: list[_Queued]) -> None:
    """If the database is the cause, this fails too, so an outage sets nothing aside."""
    rows = runtime.database.rows(
        f"""UPDATE consumer_queues SET failures = failures + 1,
                retry_at = now() + make_interval(secs => least(2 ^ least(failures, 20) / 2, %s))
            WHERE consumer = %s AND id = ANY (%s::bigint[]) RETURNING id, failures = {_SET_ASIDE_AFTER}""",
        (_LONGEST_PAUSE_SECONDS, feature.name, [each.id for each in batch]),
    )
    for message_id in (id for id, has_just_been_set_aside in rows if has_just_been_set_aside):
        logger.error("A message was set aside.", extra={"consumer": feature.name, "message_id": message_id})
