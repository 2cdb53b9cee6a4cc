"""How one feature tells others of a change: by a row that is written in the same commit as the change.

One process at a time reads the rows, oldest first. It calls their consumers and deletes the rows in one
transaction. So what a consumer writes through that transaction happens exactly once, and in order.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

import msgspec
from gevent.event import Event

from thirty_one.infra.database import Transaction
from thirty_one.infra.jobs import Job
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.telemetry import metrics

_LOCK = 0x3331_6F75_7462  # any number that other programs are unlikely to take
_BATCH = 200
_POLL_SECONDS = 1  # for rows that nobody waits for, or whose process has died since
_GATHER_SECONDS = 0.05  # on a busy server, the rows of this long share one transaction


class Message(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="topic"):
    """Give each subclass a `tag`. A replica of another version may read it, so only ever add fields.

    It must hold no name or subject, because erasure does not look here.
    """


Consumer = Callable[[Runtime, Transaction, list[Any]], None]
"""Gets a batch of the messages of one class, oldest first."""


class _Pending(Event):
    """Set when there is reason to look at the outbox now."""


def encode(messages: Iterable[Message]) -> str:
    return msgspec.json.encode(list(messages)).decode()


def insert_sql(condition: str = "true") -> str:
    """Inserts the parameter `messages`, which `encode` makes, provided that the condition holds."""
    return f"""INSERT INTO outbox (topic, body)
               SELECT body ->> 'topic', body
               FROM json_array_elements(%(messages)s::json) WITH ORDINALITY AS message (body, place)
               WHERE {condition} ORDER BY place"""


def add(runtime: Runtime, transaction: Transaction, message: Message) -> None:
    transaction.rows(insert_sql(), {"messages": encode([message])})
    transaction.after_commit.append(partial(wake, runtime))


def wake(runtime: Runtime) -> None:
    """Call this after committing messages that somebody waits for."""
    runtime.singleton(_Pending).set()


def jobs(consumers: Mapping[type[Message], Sequence[Consumer]]) -> tuple[Job, ...]:
    """Within a batch, the classes are taken in the order of `consumers`."""
    return (
        Job("outbox", partial(_consume, consumers=consumers), pause=_GATHER_SECONDS),
        Job("outbox_metrics", _update_metrics, pause=5),
    )


def _consume(runtime: Runtime, consumers: Mapping[type[Message], Sequence[Consumer]]) -> None:
    pending = runtime.singleton(_Pending)
    was_woken = pending.wait(_POLL_SECONDS)
    pending.clear()
    if not (was_woken or runtime.database.rows("SELECT true FROM outbox ORDER BY id LIMIT 1")):
        return
    classes = {kind.__struct_config__.tag: kind for kind in consumers}
    with runtime.database.transaction() as transaction:
        if transaction.rows("SELECT pg_try_advisory_xact_lock(%s)", (_LOCK,)) != [(True,)]:
            pending.set()  # the process that has the lock may have begun before our rows were committed
            return
        # A topic that this version does not know stays for the replicas of the newer one.
        rows = transaction.rows(
            f"""DELETE FROM outbox WHERE id = ANY (ARRAY(
                    SELECT id FROM outbox WHERE topic = ANY (%s) ORDER BY id LIMIT {_BATCH}))
                RETURNING id, topic, body""",
            (list(classes),),
        )
        messages = [msgspec.json.decode(body, type=classes[topic]) for _, topic, body in sorted(rows)]
        for kind, its_consumers in consumers.items():
            if batch := [message for message in messages if type(message) is kind]:
                for consume in its_consumers:
                    consume(runtime, transaction, batch)
    if len(rows) == _BATCH:
        pending.set()


def _update_metrics(runtime: Runtime) -> None:
    query = "SELECT count(*), coalesce(extract(epoch FROM now() - min(created_at)), 0)::float FROM outbox"
    [(count, seconds)] = runtime.database.rows(query)
    metrics.OUTBOX_BACKLOG.set(count)
    metrics.OUTBOX_AGE.set(seconds)
