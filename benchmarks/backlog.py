"""How soon a person hears of their turn while other work is piled up, or failing."""

import json
import time
from collections.abc import Iterator
from functools import partial

from benchmarks.live import spread, two_servers
from benchmarks.report import Line, seconds
from benchmarks.server import Server
from tests.support.accounts import forfeit, guest
from tests.support.postgres import sql
from tests.support.receiver import Receiver
from tests.support.waiting import eventually

_QUEUED, _TRIES = 100_000, 20


def backlog() -> Iterator[Line]:
    with Receiver() as receiver, two_servers(**receiver.settings) as (one, other):
        url = str(one.database_url)
        body = json.dumps({"type": "account_erased", "data": {}})
        sql(url, "INSERT INTO webhooks (body) SELECT %s FROM generate_series(1, %s)", body, _QUEUED)
        waits = [_until_your_turn(one, other, receiver) for _ in range(_TRIES)]
        [(left,)] = sql(url, "SELECT count(*) FROM webhooks")
        assert left > _QUEUED / 2, "the backlog should outlast the tries"
        yield (
            f"`your_turn` behind {_QUEUED:,} queued webhooks: {_figures(waits)}",
            max(waits) <= 2000,
        )

        sql(url, "DELETE FROM webhooks")
        sql(url, "ALTER TABLE results ADD CONSTRAINT broken CHECK (false)")
        waits = []
        for _ in range(_TRIES):
            forfeit(guest(one), guest(other))
            waits.append(_until_your_turn(one, other, receiver))
        assert sql(url, "SELECT FROM consumer_queues WHERE consumer = 'ratings' AND failures > 0")
        yield (
            f"the same while ratings fail on every message: {_figures(waits)}",
            max(waits) <= 2000,
        )


def _figures(waits: list[float]) -> str:
    return f"{spread(waits)}, longest {max(waits):.0f} ms; target 2,000"


def _until_your_turn(one: Server, other: Server, receiver: Receiver) -> float:
    """In ms, from the request that begins a turn until its webhook has arrived."""
    time.sleep(0.5)
    host, joiner = guest(one).create(opponents=["human"], deal={"seed": "wake"}), guest(other)
    receiver.attempts.clear()

    def has_arrived() -> bool:
        return any(each["data"]["game_id"] == host.id for each in receiver.received("your_turn"))

    return 1000 * (seconds(partial(joiner.join, host.invite)) + seconds(partial(eventually, has_arrived)))
