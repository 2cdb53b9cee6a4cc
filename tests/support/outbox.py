"""Watching and holding up the messages between features."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from tests.support.postgres import sql
from tests.support.waiting import eventually
from thirty_one.bootstrap import FEATURES


def wait_until_consumed(url: str, *also_empty: str, seconds: float = 30) -> None:
    tables = ("outbox", "consumer_queues", *also_empty)
    eventually(lambda: not sql(url, " UNION ALL ".join(f"SELECT FROM {each}" for each in tables)), seconds)


@contextmanager
def consumers_stalled(url: str) -> Iterator[None]:
    """As when they freeze. Each then gets many messages in one batch."""
    with psycopg.connect(url) as connection:
        for feature in FEATURES:
            lock = "SELECT pg_advisory_xact_lock(hashtextextended('thirty_one.consumer.' || %s, 0))"
            connection.execute(lock, (feature.name,))
        yield
