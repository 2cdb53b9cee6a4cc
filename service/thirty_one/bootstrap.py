"""The one place that wires the parts together. A new feature lists its tables and jobs here."""

from flask import Flask

from thirty_one.api.app import create_app
from thirty_one.features.games import jobs as game_jobs
from thirty_one.features.games import tables as game_tables
from thirty_one.infra import jobs
from thirty_one.infra.database import Database
from thirty_one.infra.pubsub import PubSub
from thirty_one.infra.rate_limits import RateLimiter
from thirty_one.infra.runtime import Runtime
from thirty_one.infra.settings import Settings
from thirty_one.infra.waiter_limits import WaiterLimits
from thirty_one.infra.waiters import Waiters

TABLES = (*game_tables.TABLES,)
JOBS = (*jobs.JOBS, *game_jobs.JOBS)


def create_runtime(settings: Settings) -> Runtime:
    """What the use cases need. A command can call them with this alone."""
    assert settings.database_url
    database = Database(settings.database_url, settings.pool_size)
    waiters = Waiters(WaiterLimits(settings.max_waiters, settings.max_waiters_per_address))
    pubsub = PubSub(database, settings.direct_database_url or settings.database_url, waiters.notify)
    return Runtime(settings, database, pubsub, waiters, RateLimiter(settings))


def start_service(settings: Settings) -> tuple[Flask, Runtime]:
    """All that one worker runs: the Flask app, and the background jobs."""
    runtime = create_runtime(settings)
    jobs.start_jobs(runtime, JOBS)
    return create_app(runtime), runtime
