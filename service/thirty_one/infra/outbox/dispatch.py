"""Moving messages from the outbox into the queue of each feature that consumes them.

The servers share one list of who consumes what. So a server that lacks a consumer, because it is older or has
other settings, still queues that consumer's messages for the servers that have it.
"""

import logging
from collections.abc import Iterator
from datetime import timedelta

from thirty_one.infra.batches import BATCH
from thirty_one.infra.outbox import HasMessages, Message
from thirty_one.infra.outbox.consume import IS_DUE, Consumers
from thirty_one.infra.runtime import Runtime

logger = logging.getLogger(__name__)

RENEW_SECONDS = 60
_LAPSES_AFTER = timedelta(days=7)  # of servers running without that consumer
_POLL_SECONDS = 1  # for rows that nobody waits for, or whose process has died since


def dispatch(runtime: Runtime) -> None:
    """The background job."""
    consumers, has_messages = runtime.singleton(Consumers), runtime.singleton(HasMessages)
    if not consumers.are_subscribed:
        _subscribe(runtime)
        consumers.are_subscribed = True
    has_messages.wait(_POLL_SECONDS)
    has_messages.clear()
    # FOR UPDATE makes a second process wait for the rows that the first is moving, so it cannot pass them.
    # A topic that this version does not know stays for the replicas of the newer one.
    [(count, with_work)] = runtime.database.rows(
        f"""WITH moved AS (
                DELETE FROM outbox WHERE id = ANY (ARRAY(
                    SELECT id FROM outbox WHERE topic = ANY (%s) ORDER BY id LIMIT {BATCH} FOR UPDATE))
                RETURNING *),
            queued AS (
                INSERT INTO consumer_queues (consumer, id, created_at, topic, body)
                SELECT consumer, id, created_at, topic, body FROM moved JOIN subscriptions USING (topic)
                RETURNING consumer)
            SELECT (SELECT count(*) FROM moved), ARRAY(
                SELECT consumer FROM queued UNION SELECT consumer FROM subscriptions s WHERE (
                    SELECT id FROM consumer_queues WHERE consumer = s.consumer AND {IS_DUE}
                    ORDER BY id LIMIT 1) IS NOT NULL)""",
        (list(_topics(Message)),),
    )
    for name in with_work:
        consumers.has_work[name].set()
    if count == BATCH:
        has_messages.set()


def renew_subscriptions(runtime: Runtime) -> None:
    """A background job. Only time in which some server ran counts towards a lapse, so an outage does not."""
    _subscribe(runtime)
    unserved = runtime.database.rows(
        """UPDATE subscriptions SET unserved_for = unserved_for + %(every)s, checked_at = now()
           WHERE checked_at < now() - %(every)s RETURNING consumer, unserved_for""",
        {"every": timedelta(seconds=5 * RENEW_SECONDS)},
    )
    for name, time in dict[str, timedelta](unserved).items():
        if time < _LAPSES_AFTER:
            logger.warning("Messages are kept for a consumer that no server runs.", extra={"consumer": name})
        else:
            logger.error("No server has run a consumer for 7 days. It is dropped.", extra={"consumer": name})
    runtime.database.rows("DELETE FROM subscriptions WHERE unserved_for >= %s", (_LAPSES_AFTER,))


def _subscribe(runtime: Runtime) -> None:
    ours = [(each.name, kind.__struct_config__.tag) for each in runtime.consumers for kind in each.consumers]
    runtime.database.rows(
        """INSERT INTO subscriptions (consumer, topic)
           SELECT * FROM unnest(%s::text[], %s::text[]) ORDER BY 1, 2
           ON CONFLICT (topic, consumer) DO UPDATE SET checked_at = now(), unserved_for = '0'""",
        ([name for name, _ in ours], [topic for _, topic in ours]),
    )


def _topics(base: type[Message]) -> Iterator[str]:
    for kind in base.__subclasses__():
        yield from (str(kind.__struct_config__.tag), *_topics(kind))
